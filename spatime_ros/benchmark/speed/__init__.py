"""`spatime speed`: what a round costs in time and memory."""

"""Causal geometry encoders (Sec. 3.2)."""

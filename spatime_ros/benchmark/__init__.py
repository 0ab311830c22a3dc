"""Questions with known answers, and measurements of the model."""

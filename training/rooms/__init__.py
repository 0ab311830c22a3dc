"""Training on rendered rooms: their features, the questions drawn about them, and the hints."""

"""The networks: backbones, geometry encoders, the projector, and their checkpoints."""

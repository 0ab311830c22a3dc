"""Pretrained object detectors. `load` imports torch, and the modules that need it, only when it is called."""

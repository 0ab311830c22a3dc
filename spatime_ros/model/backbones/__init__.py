"""Vision-language models from transformers, behind one interface."""

"""Encoders, losses and the training loop. Knows nothing of medicine, and needs only torch and transformers."""

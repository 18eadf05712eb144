"""A state in words, for a language model: see `State.describe`."""

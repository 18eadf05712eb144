"""Games as arrays on disk, for learning from."""

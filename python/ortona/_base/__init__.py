"""Plain data, checks on arguments, and files. Every other package may use these."""

"""Pictures and words, made from plain data. Nothing here knows a `State`."""

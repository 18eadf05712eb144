"""The server behind `ortona play`. Its routes serve its own page, and are not public."""

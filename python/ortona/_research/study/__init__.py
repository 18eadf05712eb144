"""Studies: a scenario played many times, with some things varied over a grid."""

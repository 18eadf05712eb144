"""One game at the table, whether a server or a notebook shows it."""

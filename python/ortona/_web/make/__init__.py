"""Making armies, tables and scenarios, and the library that keeps them."""

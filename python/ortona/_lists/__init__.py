"""Army lists: the files that players have, catalogues, and what is legal."""

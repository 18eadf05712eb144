"""The questions that players and designers ask of lists: compare, improve, price, balance."""

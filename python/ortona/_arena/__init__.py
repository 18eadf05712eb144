"""Agents and bots, and the matches and tournaments between them."""

"""Tools that explain a game: advice, replays and studies."""

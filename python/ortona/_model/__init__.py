"""Games, states and dice, and the odds of one attack."""

"""How many touches a whole game of Race costs its table."""

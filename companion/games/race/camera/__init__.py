"""From the cards that a camera sees to suggestions."""

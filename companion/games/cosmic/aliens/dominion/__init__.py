"""The aliens of Cosmic Dominion."""

BOX = "Cosmic Dominion"

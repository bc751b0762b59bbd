"""The aliens of Cosmic Incursion."""

BOX = "Cosmic Incursion"

"""The aliens of Cosmic Odyssey."""

BOX = "Cosmic Odyssey"

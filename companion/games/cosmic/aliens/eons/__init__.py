"""The aliens of Cosmic Eons."""

BOX = "Cosmic Eons"

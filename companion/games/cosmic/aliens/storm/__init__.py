"""The aliens of Cosmic Storm."""

BOX = "Cosmic Storm"

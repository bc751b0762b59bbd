"""The aliens of Cosmic Conflict."""

BOX = "Cosmic Conflict"

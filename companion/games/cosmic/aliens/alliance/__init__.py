"""The aliens of Cosmic Alliance."""

BOX = "Cosmic Alliance"

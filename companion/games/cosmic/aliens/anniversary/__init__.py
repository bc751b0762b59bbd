"""The aliens of the 42nd Anniversary Edition."""

BOX = "42nd Anniversary Edition"

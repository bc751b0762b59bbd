"""What the table keeps in its database, and the disk under it."""

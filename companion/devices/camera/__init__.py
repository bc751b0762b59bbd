"""Photos and the camera over the table, and the teaching of the gallery."""

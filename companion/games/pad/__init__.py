"""Any other game: a score pad, and a secret pick from 1 to 7."""

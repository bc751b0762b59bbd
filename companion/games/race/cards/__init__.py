"""The cards: their facts and powers, one module a set."""

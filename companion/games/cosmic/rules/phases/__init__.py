"""One module a phase: the questions that it asks, and what each answer does."""

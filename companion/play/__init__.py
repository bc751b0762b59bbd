"""The contract between a game and the table: prompts, messages, refusals and bots."""

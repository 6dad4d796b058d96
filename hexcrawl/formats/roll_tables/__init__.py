"""Read the game master's own roll tables: CSV, workbooks, Markdown and Foundry's JSON."""

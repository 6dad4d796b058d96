"""Results as sentences and tables of plain text, shared by the terminal, the page and the handout."""

"""Results as words and pictures, which the terminal, the page and the handout share."""

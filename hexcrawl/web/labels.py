"""The one place where the command line's options become the page's labels."""

import re

from hexcrawl.common.wording import sentence

# Any other option is labelled with its own name.
_LABELS = {"--mode": "Travel by", "--via": "Stop"}
# A whole command is for the terminal, and so keeps its options.
_OPTION = re.compile(r"hexcrawl [a-z][a-z ]* --[a-z-]+|(?<![^\s(])--([a-z][a-z-]+)")


def page_words(text: str) -> str:
    """Return a message with each option called by the label of its field.

    >>> page_words("--day-start: expected a whole hour")
    'Day start: expected a whole hour.'
    >>> page_words("move the party with: hexcrawl play set --at HEX")
    'Move the party with: hexcrawl play set --at HEX.'
    """
    text = _OPTION.sub(_label, text)
    # A file's name keeps its case.
    return text if re.match(r"[^:]*\.\w+:", text) else sentence(text)


def _label(option: re.Match[str]) -> str:
    return _LABELS.get(option[0], option[1].replace("-", " ").capitalize()) if option[1] else option[0]

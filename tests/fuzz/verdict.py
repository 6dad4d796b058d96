"""What the harnesses for typed text ask of an answer."""

import json


def gives_a_result(work):
    """Fail unless the work gives JSON or one of our errors, with no escape code. Tell which."""
    from hexcrawl import HexcrawlError

    try:
        told = json.dumps(work(), allow_nan=False)
    except HexcrawlError as error:
        message = str(error)
    else:
        assert "\\u001b" not in told
        return True
    assert "\x1b" not in message
    return False

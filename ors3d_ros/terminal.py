"""Keeps control characters in users' text from acting on a terminal."""

import logging
import re
import sys
import threading

# C0 but for tab and newline, DEL and C1, the marks that reorder text, and undecodable bytes.
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """Return the text with each control character spelled out, as Python would write it."""
    return _CONTROL.sub(lambda control: ascii(control[0])[1:-1], text)


class _PrintableFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return printable(super().format(record))


def set_up_logging() -> None:
    """Send this process's logs, warnings and tracebacks to standard error as printable text."""
    handler = logging.StreamHandler()
    handler.setFormatter(_PrintableFormatter())
    logging.basicConfig(handlers=[handler])
    logging.captureWarnings(True)
    sys.excepthook = lambda *error: logging.critical("Unexpected error", exc_info=error)
    threading.excepthook = lambda failure: logging.critical(
        "Unexpected error in a thread", exc_info=failure.exc_value
    )

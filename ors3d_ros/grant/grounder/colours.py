"""How well objects' mean colours fit the colour words in a phrase."""

import re

import cv2
import numpy as np
from scipy.special import softmax

# As such surfaces come out indoors: darker and duller than their names.
_NAMED = {
    "black|dark": (35, 33, 33),
    "white|light|cream|ivory": (190, 187, 178),
    "gray|grey|silver|steel": (112, 112, 110),
    "brown|wood|wooden": (105, 76, 52),
    "beige|tan": (165, 142, 108),
    "red|maroon|burgundy": (130, 48, 42),
    "orange": (185, 108, 48),
    "yellow|gold|golden": (185, 162, 68),
    "green|teal|olive": (72, 104, 76),
    "blue|navy|turquoise": (62, 82, 120),
    "purple|violet": (92, 66, 108),
    "pink": (190, 125, 138),
}
_SPREAD = np.array([22.0, 9.0, 11.0])  # in CIELAB; lighting moves lightness the most
WRONG_COLOUR = -2.9  # the log fit of a colour that nobody would call by that name
COLOURS = tuple(words.partition("|")[0] for words in _NAMED)


def colour_fit(phrase: str, colors: np.ndarray) -> np.ndarray:
    """Return the log fits of (N, 3) RGB from 0 to 1. They are 0 if no colour is named."""
    named = [bool(re.search(rf"\b({words})\b", phrase.lower())) for words in _NAMED]
    if not any(named) or re.search(r"\b(orange|light)s?$", phrase.lower()):  # there, it is the noun
        return np.zeros(len(colors))
    return np.log(0.04 + colour_shares(colors)[:, named].sum(axis=1))


def colour_shares(colors: np.ndarray) -> np.ndarray:
    """Return how likely people are to use each colour's name, (N, COLOURS)."""
    misfit = (_lab(colors)[:, None] - _lab(np.array([*_NAMED.values()]) / 255)) / _SPREAD
    return softmax(-0.5 * np.square(misfit).sum(-1), axis=1)


def _lab(colors: np.ndarray) -> np.ndarray:
    return cv2.cvtColor(colors[None].astype(np.float32), cv2.COLOR_RGB2Lab)[0]

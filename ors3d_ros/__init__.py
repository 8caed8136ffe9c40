"""Chores in words and a room in RGB-D go in; an optimal schedule and 3D goals come out."""

from pkgutil import extend_path

# Finds the generated msg and srv packages even when a checkout shadows the installed package.
__path__ = extend_path(__path__, __name__)
__version__ = "0.1.0"

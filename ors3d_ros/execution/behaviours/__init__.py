"""A small class for each kind of work. `Mission` hands them events, and they share its context."""

"""The executor node: requests in; the plan, goals, timers and markers out."""

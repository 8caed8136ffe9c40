"""From grounded subtasks to a plan, and from the plan to goals and timers."""

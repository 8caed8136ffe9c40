"""A home with a true state, a robot in it, a person who asks for chores, and their judge.

Nothing here knows how the agent plans. Drives, skills and words go in, and sensor data comes out.
"""

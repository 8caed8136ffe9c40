"""A request in words in, subtasks out. reading.py has the stages in order.

lists.py reads a list's layout, and a parser (parser.py, or server.py) marks the words up as
statements. understanding.py makes drafts of them, which are then judged, ordered and timed.
accounting.py and doubts.py find what is unread. tagger.py is the language model's own head.
"""

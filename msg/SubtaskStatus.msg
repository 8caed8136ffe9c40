# Where one subtask stands.

string PENDING="pending"       # Its turn has not come.
string WAITING="waiting"       # For a person.
string ACTIVE="active"         # One of its steps is the current goal.
string RUNNING="running"       # It is on, or may be, and its recheck is to come.
string DONE="done"             # This and the rest are final.
string FAILED="failed"
string SKIPPED="skipped"
string CANCELLED="cancelled"

uint32 id
string text
string state
string reason   # Why it waits, or was not done.
string[] options   # Which of skip, retry, mark_done, finished_early and more_time it would take now.

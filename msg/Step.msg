# One thing that the robot does without a break.

string DO="do"             # All of a hands-on subtask.
string START="start"       # Set a parallel subtask going.
string RECHECK="recheck"   # Come back to it once it is due.

string kind
uint32 subtask   # A Subtask's id.
float64 begin    # Planned, in seconds after the plan's stamp.
float64 end
string text      # A sentence for people and for language-conditioned skills.
Target target

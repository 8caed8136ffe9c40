# "Which one?" Answer with set_target's choice, or in words on task_text.

std_msgs/Header header   # The frame of the candidates.
uint32 subtask           # 0: nothing is asked, and the rest is unset.
string role              # Whether it is about the subtask's "target" or its "destination".
string phrase            # The user's words for the object.
string text              # The question, as it is announced.
Candidate[] choices      # The likeliest first. They count from 1.

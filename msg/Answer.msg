# What the agent says to a question about the room.

std_msgs/Header header   # The frame of the mentions.
string answer            # The word or phrase alone, such as "brown".
string sentence
Mention[] mentions       # What the answer is about, and then its evidence.
string task              # For a goal: the chores that it proposes. Send them to schedule_task to have them done.

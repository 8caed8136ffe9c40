# Where the executor's work stands.

string IDLE="idle"
string WORKING="working"
string WAITING="waiting"   # Nothing can go on without a person.
string PAUSED="paused"     # Until resume is called.
string HELD="held"         # The hold topic is true.

string state
string step                # The current step's sentence, if there is one.
bool awaits_confirmation   # The plan on proposed_plan waits for confirm or discard.
string request             # The words that the plan on proposed_plan was made of, if they were words.
string confirmation_id     # Stands for just what confirm would start now: a plan, or a guessed time. For decide.
SubtaskStatus[] subtasks   # After a run, its results.
string[] requests          # What it waits for, in sentences.
string[] alarms            # They stay until acknowledge is called.

# Where the executor's work stands.

string IDLE="idle"
string WORKING="working"
string WAITING="waiting"   # Nothing can go on without a person.
string PAUSED="paused"     # Until resume is called.
string HELD="held"         # The hold topic is true.

string state
string step                # The current step's sentence, if there is one.
bool awaits_confirmation   # The plan on proposed_plan waits for confirm or discard.
SubtaskStatus[] subtasks   # After a run, its results.
string[] requests          # What it waits for, in sentences.
string[] alarms            # They stay until acknowledge is called.

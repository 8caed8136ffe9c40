# One chore. Times are in seconds.

string GO="go"
string FIND="find"
string PICK="pick"       # Take hold of a thing, with nowhere named to put it.
string CARRY="carry"     # Bring, fetch, put or hand over.
string OPEN="open"
string CLOSE="close"
string SWITCH_ON="switch_on"
string SWITCH_OFF="switch_off"
string RUN="run"         # An appliance or a process that goes on unattended.
string LOAD="load"
string UNLOAD="unload"
string CLEAN="clean"
string EXPLORE="explore" # Map the home.
string OTHER="other"

# A caller of schedule_task may set these.
string text             # What to do, such as "wipe the table".
float64 duration        # 0 in a request: estimate it.
bool parallel           # True: it is started, runs unattended, and is rechecked.
bool hazard             # A flame, a hob, an oven, a heater, an iron or a running tap. The model may set it, and never clears it.
uint32[] after          # Ids of the subtasks that must be finished first.
float64 max_late -1.0   # How long after it is due the recheck may begin. Negative: the executor's
                        # max_late parameter. Infinite: any time.
float64 not_before      # Its first step begins no sooner than this long after the plan's stamp.
float64 deadline -1.0   # It is finished no later than this long after the plan's stamp. Negative: none.
string announcement     # For a reminder: what is said at its time. The robot does nothing else for it.

# The agent sets these.
uint32 id               # From 1, in the order given. A request may leave it 0.
string verb             # One of the constants above.
string target_phrase    # What is worked on, in the user's words, with "it" resolved.
string destination_phrase   # Empty if there is none. "me" is the person who asked.
bool all                # Every object that fits. With a scene it becomes one subtask an object.
string among            # For one of those subtasks, the words for them all: "all the cups".
bool estimated          # The duration was not stated.
string action           # The text as a command, for the steps' sentences.
string[] sentences      # The language model's own, if it wrote any: one, or a start's and a recheck's.
Target target           # Where the work is done.
Target destination      # Where the target is to be brought, if anywhere.
Reference target_reference        # The words by which each was found.
Reference destination_reference

# One chore. Times are in seconds.

# A caller of schedule_task may set these.
string text             # What to do, such as "wipe the table".
float64 duration        # 0 in a request: estimate it.
bool parallel           # True: it is started, runs unattended, and is rechecked.
bool hazard             # A flame, a hob, an iron or a running tap. The model may set it, and never clears it.
uint32[] after          # Ids of the subtasks that must be finished first.
float64 max_late -1.0   # How long after it is due the recheck may begin. Negative: the executor's
                        # max_late parameter. Infinite: any time.

# The agent sets these.
uint32 id               # From 1, in the order given. A request may leave it 0.
bool estimated          # The duration was not stated.
string action           # The text as a command, for the steps' sentences.
string[] sentences      # The language model's own, if it wrote any: one, or a start's and a recheck's.
Target target           # Where the work is done.
Target destination      # Where the target is to be brought, if anywhere.
Reference target_reference        # The words by which each was found.
Reference destination_reference

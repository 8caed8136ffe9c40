# Words about the work in hand, which make no new chore. Internal: between grant and executor.

string kind      # more_time, skip, instead, finished, time_left, status or question.
string phrase    # The work that is meant, in the user's words. Empty: what is in hand. For a question, all of it.
float64 seconds  # For more_time.

# The words that point out an object.

string phrase          # Its name and its looks, such as "the red chair". Empty: there is no object.
Relation[] relations
string wording         # If more was said, all of it: "the red chair by the window", or "the soup in the microwave".

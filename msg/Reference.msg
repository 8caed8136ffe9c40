# The words that point out an object.

string phrase          # Its name and its looks, such as "the red chair". Empty: there is no object.
Relation[] relations
string wording         # With relations, all of it as it was said: "the red chair by the window".

# Where an object is, as in "by the window" or "the largest".

string NONE="none"   # A landmark was named, with no word for how it stands to the object.
string NEAR="near"
string NEAREST="nearest"
string FARTHEST="farthest"
string ON="on"
string ABOVE="above"
string UNDER="under"
string HOLDING="holding"   # "The table with a lamp on it".
string INSIDE="inside"
string BETWEEN="between"
string IN_FRONT="in_front"
string BEHIND="behind"
string OPPOSITE="opposite"
string LEFT="left"   # Of the landmark or, with none, among its kind.
string RIGHT="right"
string MIDDLE="middle"
string CORNER="corner"
string LARGEST="largest"
string SMALLEST="smallest"
string HIGHEST="highest"
string LOWEST="lowest"

string kind
string[] landmarks   # In the user's words. BETWEEN has two.

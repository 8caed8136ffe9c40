# An object that an answer speaks of.

uint32 id      # By which a later question can point at it. 0: the floor.
string label   # Its class, such as "chair".
Target target

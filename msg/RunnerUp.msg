# Another object that a target's words may mean. The fields are as in Target.

float64 score
float64[6] box

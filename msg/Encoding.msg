# What the image models made of one view. Internal: perception keeps it for grant, unread.

string id      # The keyframe's, or that of a view rendered from a bare cloud.
uint8[] data

"""The page for the people who live with the robot. It is a client of the public interfaces."""

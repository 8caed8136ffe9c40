"""Questions, descriptions and plans for a goal, about the room: Grounded 3D-LLM's tasks."""

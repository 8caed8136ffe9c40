"""A scene's overlapping queries in; its objects out, each once, with photographs and a history."""

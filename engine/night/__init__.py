"""The night: its steps, questions, actions and rounds."""

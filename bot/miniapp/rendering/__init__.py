"""The model of a table as JSON for the page, in the same words as the chat."""

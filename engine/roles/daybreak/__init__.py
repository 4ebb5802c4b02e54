"""The roles of Daybreak."""

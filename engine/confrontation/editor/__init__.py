"""The forms and spreadsheets for a group's own content."""

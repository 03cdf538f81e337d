"""Reading cards as players write them down: as text, or as the rows of a spreadsheet."""

"""Looking back over a table: its replay, its battle report, and its dice."""

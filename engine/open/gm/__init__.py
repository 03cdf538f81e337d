"""The GM screen, and the changes that only the GM makes."""

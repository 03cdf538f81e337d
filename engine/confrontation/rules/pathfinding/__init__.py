"""Ways across the table, for a figure with the abilities that it has."""

"""Hidden figures, hidden numbers, and names that give neither away."""

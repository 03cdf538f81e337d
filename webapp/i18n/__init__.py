"""Translation: finding the marked messages in the source, and loading their translations."""

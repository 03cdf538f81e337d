"""House rules: the traits that one table adds or changes, and changes to its options during a game."""

"""Play by post: the turns that a Tactician gives ahead."""

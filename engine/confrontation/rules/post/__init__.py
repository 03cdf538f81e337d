"""Play by post: what happens for a player who is away."""

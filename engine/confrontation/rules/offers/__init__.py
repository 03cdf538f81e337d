"""What a player is offered, and the odds shown with it."""

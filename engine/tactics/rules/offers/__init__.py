"""What a Tactician is offered, with a sensible way to make each move."""

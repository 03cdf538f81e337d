"""What a viewer is offered: questions to answer, and a button and a form for each move."""

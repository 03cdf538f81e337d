"""Ready-made rules, GM changes and pages for a small game whose state is a list of pieces."""

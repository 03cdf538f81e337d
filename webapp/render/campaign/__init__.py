"""The campaign panel, with one file for each of its sections."""

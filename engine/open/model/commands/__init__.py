"""What people can ask for. A field that is left out of an edit stays as it is."""

"""The samples and traits, read from the JSON files here."""

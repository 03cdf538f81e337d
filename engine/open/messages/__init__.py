"""What the rules say, as named messages. Their ids are stored, so a name must outlive a release."""

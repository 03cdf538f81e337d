"""What each command does, and who may know what."""

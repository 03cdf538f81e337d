"""Small helpers that any part of the web application may use."""

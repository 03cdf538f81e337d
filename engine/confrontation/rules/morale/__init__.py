"""Leadership, FEAR and rout."""

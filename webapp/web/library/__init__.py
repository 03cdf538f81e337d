"""The routes of a person's library: its items, their editor, imports and the link to another device."""

"""The data: state, commands and content. It has no behaviour."""

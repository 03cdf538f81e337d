"""Turns a view into regions of HTML. It knows no sockets and no requests."""

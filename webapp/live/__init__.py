"""Sockets, and the pushes that keep each open page current."""

"""Confrontation 3: miniatures in frays, on a table measured in centimetres."""

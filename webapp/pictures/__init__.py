"""Uploaded pictures, made safe and small."""

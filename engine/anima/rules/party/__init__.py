"""The party between conflicts: making characters, story seeds, growth and character scenes."""

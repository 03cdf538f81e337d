"""Playing under fog: looking after each change, exploring, and the battle as a viewer knows it."""

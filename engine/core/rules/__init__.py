"""Parts to build rules from: interrupts, traits, views and hidden pieces."""

"""What a figure holds: its abilities and conditions, and the facts that they depend on."""

"""A campaign: the clans that last from battle to battle, and how they grow."""

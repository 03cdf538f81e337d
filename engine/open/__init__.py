"""The open table: a map, tokens, cards and dice for any game, with no rules enforced."""

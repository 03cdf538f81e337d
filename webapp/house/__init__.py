"""The editor of house rules: from its form to a rule, and from a rule to its form."""

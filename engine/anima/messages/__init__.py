"""The words that the model and the rules use. Each message is stored by its name, so names must not change."""

"""Pearl Divers, the worked example in docs/adding-a-game.md."""

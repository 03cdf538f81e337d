"""Bot against bot, away from any table."""

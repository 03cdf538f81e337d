"""What each army sees and knows under fog."""

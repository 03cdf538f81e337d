"""The Activation phase: playing cards, moving, assaulting and shooting."""

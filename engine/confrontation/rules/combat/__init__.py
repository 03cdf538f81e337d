"""The Combat phase: frays, Initiative, combat dice, blows and pursuit."""

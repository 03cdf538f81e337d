"""The Party page of a campaign."""

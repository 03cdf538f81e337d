"""The Party page of the campaign panel."""

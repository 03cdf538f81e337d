"""What abilities add to deployment: barricades, mines and infiltration."""

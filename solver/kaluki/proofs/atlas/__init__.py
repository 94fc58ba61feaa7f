"""Find every point on which some rule sets part ways, and prove that none is missing."""

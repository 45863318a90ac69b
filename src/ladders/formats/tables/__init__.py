"""Text, CSV, TSV and xlsx."""

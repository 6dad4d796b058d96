"""Routes, single journeys and batches: the march, run along a planned way and put into words."""

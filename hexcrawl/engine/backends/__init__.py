"""Ways to roll a batch of journeys."""

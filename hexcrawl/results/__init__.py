"""The answers: routes, journeys, batches, comparisons, reach and distances."""

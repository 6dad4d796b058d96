"""What every part shares: errors, limits, files, names, units and the notation of rulebooks."""

"""Plan routes and simulate journeys on the hex maps of tabletop role-playing games."""

"""The best way between hexes. networkx runs the searches, on a graph that answers from the arrays."""

"""Find where to lay an ambush: the hexes that most trips between towns pass through."""

import networkx as nx

import hexcrawl

kingdom = hexcrawl.load_map("kingdom")
graph = hexcrawl.to_networkx(hexcrawl.Expedition(kingdom))
places = [label for label, names in graph.nodes(data="places") if names]

traffic = nx.betweenness_centrality_subset(graph, places, places, weight="hours")
for label in sorted(traffic, key=traffic.get, reverse=True)[:5]:
    here = graph.nodes[label]
    print(f"{label} {', '.join(here['places']) or here['terrain']}: {traffic[label]:.0f} trips")

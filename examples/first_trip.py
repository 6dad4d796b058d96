"""Plan a trip, roll it once, get its odds, and draw it."""

from pathlib import Path

import hexcrawl

party = hexcrawl.load_party(Path(__file__).with_name("lantern-company.toml"))
orders = hexcrawl.Orders(season="autumn", hazards="all")
expedition = hexcrawl.Expedition(hexcrawl.load_map("kingdom"), party=party, orders=orders)

route = hexcrawl.plan_route(expedition, "Aldermouth", "Vessary")
print(f"Planned: {route.miles:.0f} miles, arriving on {route.arrival}")

for event in hexcrawl.travel(route, seed=1).events:
    if event.kind == "encounter":
        print(f"Day {event.day}, {event.time}: {event.text}")

batch = hexcrawl.simulate(route, seed=1, deadline="day 9")
print(f"On time: {batch.on_time:.0%}")

hexcrawl.save_page(hexcrawl.map_page(route), "first_trip.png")

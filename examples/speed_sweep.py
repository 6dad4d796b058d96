"""Sweep the party's speed into a DataFrame. Needs pandas."""

import pandas as pd

import hexcrawl

kingdom = hexcrawl.load_map("kingdom")
frames = []
for feet in range(20, 45, 5):
    expedition = hexcrawl.Expedition(kingdom, orders=hexcrawl.Orders(speed=f"{feet} ft", season="winter"))
    batch = hexcrawl.simulate(hexcrawl.plan_route(expedition, "Aldermouth", "Vessary"), seed=1)
    frames.append(pd.DataFrame(batch.columns).assign(feet=feet))

runs = pd.concat(frames)
print((runs.groupby("feet")["elapsed_hours"].quantile([0.5, 0.95]).unstack() / 24).round(1))

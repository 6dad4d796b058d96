"""Sweep the seasons on a dask cluster. Needs dask[distributed].

To use many machines, give `Client` your scheduler's address, and install hexcrawl on each worker.
"""

from distributed import Client, LocalCluster

import hexcrawl


def sweep(client: Client) -> None:
    """Print the chance of arriving by day 9 in each season."""
    runner = hexcrawl.Runner(executor=client.get_executor(), workers=sum(client.nthreads().values()))
    kingdom = hexcrawl.load_map("kingdom")
    for season in ("spring", "summer", "autumn", "winter"):
        expedition = hexcrawl.Expedition(kingdom, orders=hexcrawl.Orders(season=season, hazards="all"))
        route = hexcrawl.plan_route(expedition, "Aldermouth", "Vessary")
        batch = hexcrawl.simulate(route, runs=20_000, seed=1, deadline="day 9", runner=runner)
        print(f"{season}: {batch.on_time:.1%}")


if __name__ == "__main__":
    local = {
        "host": "127.0.0.1",
        "dashboard_address": None,
        "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"},
    }
    with LocalCluster(n_workers=2, threads_per_worker=1, **local) as cluster, Client(cluster) as client:
        sweep(client)

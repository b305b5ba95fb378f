"""Many positions at once: on every core or on a cluster, and going on from an interrupted run."""

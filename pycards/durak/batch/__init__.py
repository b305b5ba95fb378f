"""Many positions at once, on every core or on a cluster."""

"""Playing matchups: in this process, in workers or on a Dask cluster."""

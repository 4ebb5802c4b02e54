"""The store on Redis streams."""

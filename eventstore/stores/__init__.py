"""The store port, its two sides, and backups."""

"""Gets screens to Discord, and keeps a table's messages up to date."""

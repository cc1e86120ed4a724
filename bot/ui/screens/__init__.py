"""Pure functions that build each screen from what its reader may know."""

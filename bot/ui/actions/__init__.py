"""What commands and buttons do. A button and its command reach the same function."""

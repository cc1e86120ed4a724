"""What the computer players of every game reason with: card masks, memory, sampling and match odds."""

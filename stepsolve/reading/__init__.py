"""From what a user types, saves or passes, to problems."""

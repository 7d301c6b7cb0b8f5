"""Keep a hidden picture from showing in the unsolved maze."""

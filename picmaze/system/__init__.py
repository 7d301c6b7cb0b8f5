"""What picmaze needs of the computer: its files, processes, memory and signals."""

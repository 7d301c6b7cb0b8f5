"""A maze as data: its mesh, its passages, its solution and its saved form."""

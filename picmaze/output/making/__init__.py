"""Turn a maze into what a plotter, a laser cutter or a 3D printer makes. Needs the maker extra."""

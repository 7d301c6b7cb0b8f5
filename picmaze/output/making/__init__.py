"""Turn a maze into what a plotter, a laser cutter or a 3D printer makes.

Each of `plotter`, `laser` and `marble` starts from the maze's `ground_plan`. All but `sizes` need
the maker extra: shapely for flat geometry, and manifold3d for solids.
"""

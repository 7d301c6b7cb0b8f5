"""Writers of lines and curves: a scene as SVG or PDF, and a machine's toolpaths as SVG or DXF."""

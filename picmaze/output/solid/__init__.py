"""Writers of triangle meshes, for 3D printers."""

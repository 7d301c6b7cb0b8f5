"""Writers of triangle meshes."""

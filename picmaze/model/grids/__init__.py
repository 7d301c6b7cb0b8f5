"""The kinds of mesh. To add one, write a subclass of `Mesh` and list it in `table`."""

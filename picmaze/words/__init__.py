"""Words to cells, in any script."""

"""Merge clusters round the route until the maze is one."""

"""Every choice that a user can make. Nothing heavy is imported, so that `--help` is quick."""

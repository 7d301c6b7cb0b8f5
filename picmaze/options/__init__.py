"""Every option, declared once. Nothing heavy is imported here, so that `--help` is quick."""

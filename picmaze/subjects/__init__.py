"""The ready pictures (*subjects*), such as `--subject cat`: their names, topics and drawings."""

"""The only code that knows how a maze looks."""

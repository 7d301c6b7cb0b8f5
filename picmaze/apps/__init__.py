"""The ways in: the command, the web page and the phone."""

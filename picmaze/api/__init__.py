"""The public names. The command, the web page and Python programs all call these."""

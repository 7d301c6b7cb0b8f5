"""The only pipeline. The command, the web page and Python programs all call it."""

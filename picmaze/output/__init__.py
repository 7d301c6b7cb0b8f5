"""One small writer per format. A picture writer knows only scenes."""

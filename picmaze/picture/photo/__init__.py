"""A photo of a scene to tones."""

"""Read a photo of a scene, such as a portrait: its tones, and where its subject is."""

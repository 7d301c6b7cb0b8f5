"""A drawing, or a photo of one, to ink."""

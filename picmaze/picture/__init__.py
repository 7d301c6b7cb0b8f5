"""Turn a picture into what a maze is made from: a drawing's ink, a photo's tones, or a shape."""

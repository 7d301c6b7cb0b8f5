"""The colours of the ready pictures, by the names that their data files use. Chosen by eye."""

#: The lines of a coloured picture: a warm dark brown, which is softer than black.
INK = "#40303a"

PALETTE = {
    "ink": INK,
    "slate": "#626a84",
    "grey": "#a3adc2",
    "silver": "#d9dfea",
    "white": "#ffffff",
    "cream": "#fff3d6",
    "sand": "#f6d9a0",
    "tan": "#e3ac6d",
    "brown": "#b97a4b",
    "cocoa": "#8a573b",
    "skin": "#ffd5b3",
    "blush": "#ffb0a8",
    "pink": "#ffc4d8",
    "rose": "#ff86b0",
    "red": "#f4564e",
    "wine": "#c63c4c",
    "coral": "#ff8a6e",
    "orange": "#ff9b38",
    "gold": "#ffc43a",
    "yellow": "#ffe562",
    "lime": "#c4e869",
    "green": "#6cc75a",
    "forest": "#36a05e",
    "mint": "#b4efd2",
    "teal": "#3cc4b8",
    "ice": "#d6f1ff",
    "sky": "#85d0fa",
    "blue": "#4a9cf0",
    "navy": "#3f62b8",
    "lilac": "#d3b8fa",
    "purple": "#9d72e0",
}

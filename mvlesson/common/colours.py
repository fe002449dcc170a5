"""The colours that pictures and mathematics share."""

# On a page each of these becomes the CSS variable --mv-NAME, which dark mode redefines.
COLOURS = {
    "mean": "#0b63b6",
    "new": "#b84f00",
    "ink": "#1f2933",
    "soft": "#5b6673",
    "rule": "#c9ced6",
    "third": "#7b3fa0",
    "paper": "#ffffff",
}

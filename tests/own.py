"""Notebooks as a lecturer might write them."""

import textwrap


def write(file, *cells, setup="import marimo as mo", options=""):
    text = f"import marimo\n\napp = marimo.App({options})\n\nwith app.setup:\n"
    text += textwrap.indent(setup, "    ") + "\n"
    for code in cells:
        text += "\n\n@app.cell\ndef _():\n" + textwrap.indent(code, "    ") + "\n    return\n"
    file.parent.mkdir(exist_ok=True)
    file.write_text(text + '\n\nif __name__ == "__main__":\n    app.run()\n', encoding="utf-8")
    return file


def line_of(file, text):
    [line] = [n for n, line in enumerate(file.read_text("utf-8").split("\n"), 1) if text in line]
    return line

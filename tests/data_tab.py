"""Drives /your-data/ as the form and files.js do, and presses what its replies show."""

import json
from base64 import b64decode, b64encode
from html.parser import HTMLParser

from mvlesson.data.page import DataPage
from mvlesson.markup.exchange import Request
from mvlesson.ui import data_pictures


class Parsed(HTMLParser):
    """The words, and each element's attributes with its tag, its text and its list's label."""

    def __init__(self, html):
        super().__init__()
        self.words, self.elements, self._list = "", [{"text": ""}], None
        self.feed(html)
        self.words = " ".join(self.words.split())

    def handle_starttag(self, tag, attributes):
        self.words += " " * (tag in ("td", "th"))
        self._list = dict(attributes).get("aria-label") if tag == "select" else self._list
        self.elements.append(dict(attributes) | {"tag": tag, "text": "", "list": self._list})

    def handle_data(self, data):
        self.elements[-1]["text"] += data
        self.words += "" if self.elements[-1].get("tag") == "script" else data


class DataTab:
    def __init__(self, data=None, formula="", **typed):
        self.page, self.files = DataPage(data_pictures), {}
        self.typed, self.notes, self.regions, self.pieces = {}, {}, {}, 0
        self.refused, self.uploads = "", 0
        if data is None:
            self.do("open")
        else:
            self.upload(data)
        if formula:
            self.fill(formula=formula, **typed)

    def do(self, action, on=""):
        files = [
            {"id": id, "name": name, "size": len(data), "when": ""}
            for id, (name, data) in reversed(self.files.items())
        ]
        request = Request(action, on, typed=self.typed, notes=self.notes, files=files)
        piece = None
        while True:
            sent = json.loads(json.dumps(vars(request) | {"piece": piece}))
            reply = self.page.respond(Request(**sent))
            if not (wanted := reply.wanted):
                break
            data = self.files[wanted["id"]][1][wanted["start"] : wanted["end"]]
            piece, self.pieces = wanted | {"base64": b64encode(data).decode()}, self.pieces + 1
        self.regions |= reply.regions
        self.typed, self.notes = self.typed | reply.typed, reply.notes
        if self.refused not in (self.notes["refused"], self.notes["source"]):
            self.files.pop(self.refused, None)
        self.refused = self.notes["refused"]
        assert "could not answer" not in self.text()
        return reply

    def upload(self, data, name="mine.csv"):
        id = f"f{self.uploads}"
        self.uploads += 1
        self.files[id] = name, data.encode() if isinstance(data, str) else data
        return self.do("use", id)

    def fill(self, **typed):
        """`at_x` stands for the box at.x."""
        self.typed |= {name.replace("_", ".", 1): text for name, text in typed.items()}
        return self.do("fit")

    def text(self, *regions):
        return Parsed("".join(self.regions[name] for name in regions or self.regions)).words

    def elements(self, region=None):
        html = self.regions[region] if region else "".join(self.regions.values())
        return Parsed(html).elements[1:]

    def press(self, words, region=None):
        found = (e for e in self.elements(region) if "data-do" in e)
        (one,) = (e for e in found if words in (e["text"].strip(), e.get("aria-label")))
        return self.do(one["data-do"], one["data-on"])

    def select(self, label, words, region="reading"):
        options = (e for e in self.elements(region) if e["tag"] == "option" and e["list"] == label)
        return self.do("set", next(e["value"] for e in options if e["text"].strip() == words))

    def download(self, label):
        return b64decode(self.press(label).download["base64"])

    @property
    def film(self):
        (script,) = (e for e in self.elements("picture") if e["tag"] == "script")
        return json.loads(script["text"])

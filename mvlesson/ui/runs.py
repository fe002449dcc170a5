"""A run of samples, as it is sent to the browser and as its opening picture shows it.

assets/js/samples/view.js reveals it. It adds up the hits that Python has found, and judges none.
"""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

import numpy as np
from markupsafe import Markup

from mvlesson.figures import layers
from mvlesson.figures.layers import Layer, Look
from mvlesson.figures.packing import pack_changes, unpack_changes
from mvlesson.figures.stage import Panel
from mvlesson.markup import render
from mvlesson.numeric import Running, Share
from mvlesson.ui.text import id_of

Run = Mapping[str, Any]  # empty where there are no samples


def follows_samples(number: Any) -> bool:
    """Whether it has a value after each sample of its run."""
    return isinstance(number, Running) or isinstance(number, Share) and number.record is not None


def run_of(
    panels: Sequence[Panel], numbers: Mapping[str, Sequence[Any]], start: int | None
) -> dict[str, Any]:
    """Returns the marks and counts of a lab's samples, or {} if it has none.

    The lab opens with `start` samples. With None it shows them all, and its numbers never change.
    """
    marks = [[asdict(layer) for layer in panel.layers] for panel in panels]
    counts = [_count(name, values) if start else None for name, values in numbers.items()]
    totals = [layer.total for panel in panels for layer in panel.layers]
    totals += [count["total"] for count in counts if count]
    if not totals:
        return {}
    return {
        "total": max(totals),
        "start": start,
        "layers": marks,
        "blanks": [str(_group(panel.layers, None)) for panel in panels],
        "counts": counts,
    }


def _count(name: str, values: Sequence[Any]) -> dict[str, Any] | None:
    """Packs one number's value after each sample, in each frame. A fixed number gives None."""
    if not all(map(follows_samples, values)):
        return None
    count: dict[str, Any] = {"name": name, "frames": len(values)}
    if isinstance(first := values[0], Running):
        units = np.array([each.units for each in values])
        count |= {"total": units.shape[1], "units": pack_changes(units.T), "unit": first.unit}
        count |= {"decimals": first.decimals, "first": max(each.first for each in values)}
    else:
        count |= {"total": first.total, "hits": pack_changes([each.record for each in values])}
        count |= {"limits": [_limit(each.limit) for each in values]}
    return count | {"blank": str(render("count.html", count=count, texts=["", "", ""]))}


def _limit(share: float | None) -> tuple[float, str] | None:
    """Returns the share that a count settles on, as a number and as a percentage."""
    if share is None:
        return None
    percent = f"{100 * share:.1f}".removesuffix(".0")
    return round(share, 4), f"{percent}%"


def heading(name: str, number: Any) -> str:
    """Returns a number's heading in a lab's table, which has each count at the end of its run."""
    return f"{name}, over the whole run" if follows_samples(number) else name


def opening(run: Run, frame: int) -> dict[str, list[Any]]:
    """Returns what a page shows of the run before any script has started.

    That is each panel's marks, the end of its description, and each number's count or None.
    """
    if not run:
        return {"marks": [], "words": [], "counts": []}
    played = bool(run["start"])
    shown = min(run["start"], run["total"]) if played else run["total"]
    by_panel = [[_layer(fields) for fields in own] for own in run["layers"]]
    marks, words = [], []
    for own in by_panel:
        paths = [layers.paths(layer, frame, shown, bold=played) for layer in own]
        marks.append(_group(own, paths))
        words.append("".join(_words(layer, frame, shown) for layer in own))
    counts = [
        render("count.html", count=count, texts=texts(count, frame, shown)) if count else None
        for count in run["counts"]
    ]
    return {"marks": marks, "words": words, "counts": counts}


def texts(count: Mapping[str, Any], frame: int, shown: int) -> list[str]:
    """A count's value after so many samples, what it is made of, and its limit."""
    n = min(shown, count["total"])
    if "units" in count:
        units = unpack_changes(count["units"], count["total"], count["frames"])[n - 1, frame]
        value = Running.written(units, count["decimals"], count["unit"])
        return [value if n > count["first"] else "–", "", ""]
    hits = int(unpack_changes(count["hits"], count["frames"], count["total"])[frame, :n].sum())
    limit = count["limits"][frame]
    # This is 1000 hits / n, rounded half up in whole numbers, so that the script gets the same.
    tenths_of_a_percent = (2000 * hits + n) // (2 * n)
    percent = Running.written(tenths_of_a_percent, 1, "%")
    return [percent, f"{hits:,} of {n:,}", limit[1] if limit else ""]


def _layer(fields: Mapping[str, Any]) -> Layer:
    """Undoes `asdict`."""
    looks = tuple(Look(**look) if look else None for look in fields["looks"])
    return Layer(**{**fields, "looks": looks})


def _words(layer: Layer, frame: int, shown: int) -> str:
    sorts = layers.sorts_in(layer, frame)[:shown]
    if not layer.words:
        return ""
    return f" {np.count_nonzero(sorts)} of {len(sorts)} {layer.words}"


def _group(own: Sequence[Layer], paths: Sequence[Sequence[tuple[str, str]]] | None) -> Markup:
    """A panel's marks. With no `paths` it is blank, for the script to fill."""
    groups = []
    for k, layer in enumerate(own):
        sorts = ["hit" if sort else "miss" for sort, look in enumerate(layer.looks) if look]
        names = [f"mv-{sort}-marks" for sort in sorts] + [f"mv-latest-{sort}" for sort in sorts]
        drawn = paths[k] if paths else [("", "")] * len(names)
        clip = id_of(f"{layer.area}{layer.factors}")
        groups.append((layer, clip, list(zip(names, drawn, strict=True))))
    return render("marks.html", groups=groups)

"""Answers as careless students type or paste them. The verdicts are model-labelled."""

import json
from pathlib import Path

import pytest

from mvlesson.practice import check

SAMPLES = Path(__file__).with_name("typed_answers.jsonl").read_text(encoding="utf-8").splitlines()

WAYS = Path(__file__).with_name("ways_of_typing.txt").read_text(encoding="utf-8")
GROUPS = dict(group.strip().split("\n", 1) for group in WAYS.split("§ ")[1:])


def outcome(problem, part, typed):
    marked = check(problem, part, typed)
    assert marked.mistake is None or marked.verdict == "incorrect"
    return marked.mistake or marked.verdict


@pytest.mark.parametrize("heading", GROUPS)
def test_ways_of_typing(heading):
    problem, part, expected = heading.split()
    typed = [line.replace("⏎", "\n").replace("⇥", "\t") for line in GROUPS[heading].splitlines()]
    assert {t: found for t in typed if (found := outcome(problem, part, t)) != expected} == {}


def test_every_sample_gets_its_verdict_and_mistake():
    rows = [json.loads(line) for line in SAMPLES]
    got = {(r["part"], r["typed"]): outcome(r["problem"], r["part"], r["typed"]) for r in rows}
    assert len(rows) == 128
    labels = {(r["part"], r["typed"]): r.get("mistake", r["verdict"]) for r in rows}
    assert got == labels | {("df", "5"): "miscounted"}  # its label describes this, with no id


@pytest.mark.parametrize("space", ["\xa0", "\u2009", "\u202f", "\u3000", " \u200b", "  "])
def test_any_space_parts_entries(space):
    assert (
        outcome("two-outcome", "mean_cov", "[1.2 0.3; 0.3 2.7] ".replace(" ", space)) == "correct"
    )


@pytest.mark.parametrize("dash", "-−‐‑‒–—﹣－")
def test_any_dash_is_a_minus(dash):
    assert outcome("plug-in", "h0", f"0.65 {dash} 0.2") == "correct"

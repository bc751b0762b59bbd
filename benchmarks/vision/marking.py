"""Labelled photos, and the marking of what was seen against them."""

import json
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from vision import quads


@dataclass(frozen=True)
class Labelled:
    path: Path
    label: dict


def labelled(folder, *, classes=None, game=None):
    labels = json.loads((folder / "labels.json").read_text())
    pictures = folder / "photos" if (folder / "photos").is_dir() else folder
    return [
        Labelled(pictures / name, label)
        for name, label in labels.items()
        if (classes is None or label["class"] in classes) and (game is None or label["game"] == game)
    ]


@dataclass
class Marks:
    cards: int = 0
    named: int = 0
    goods: int = 0
    goods_found: int = 0
    goods_false: int = 0
    seconds: float = 0.0
    lacking: int = 0
    """Photos in which a card has no name, even one that need have none."""
    lacking_warned: int = 0
    complete: int = 0
    complete_warned: int = 0
    wrong: list = field(default_factory=list)
    missed: list = field(default_factory=list)

    def __add__(self, other):
        return Marks(**{name: value + getattr(other, name) for name, value in vars(self).items()})


def mark(photo, sightings, *, among=None, unexplained=()):
    """Where the labels give corners, a name counts only in the right place. `among` limits the cards to be named."""
    left = list(photo.label["cards"])
    spare = Counter(photo.label.get("also_visible", []))
    marks = Marks(goods=sum(card.get("has_good", False) for card in left))
    for seen in sorted(sightings, key=lambda seen: seen.id is None):
        here = [card for card in left if "corners" not in card or _same_place(card, seen)]
        card = next((card for card in here if seen.id and card["id"] == seen.id), None)
        if card:
            left.remove(card)
            marks.named += _must_be_named(card, among)
        elif seen.id and not spare[seen.id]:
            marks.wrong.append(f"{photo.path.name}: {seen.id}")
        if seen.has_good:
            placed = (card for card in here if "corners" in card)
            under = card or min(placed, key=lambda card: _distance(card, seen), default={})
            marks.goods_found += under.get("has_good", False)
            marks.goods_false += not under.get("has_good", False)
    wanted = [card["id"] for card in left if _must_be_named(card, among)]
    marks.missed = [f"{photo.path.name}: {card}" for card in wanted]
    marks.cards = marks.named + len(wanted)
    warned = bool(unexplained) or any(seen.id is None for seen in sightings)
    if left:
        marks.lacking, marks.lacking_warned = 1, warned
    else:
        marks.complete, marks.complete_warned = 1, warned
    return marks


def _must_be_named(card, among):
    shows = card.get("title_whole", True) or card["visible"] >= 0.5
    return bool(card["id"]) and shows and (among is None or card["id"] in among)


def _distance(card, seen):
    """In a tight fan, a card is in much the same place as its neighbours."""
    return np.abs(np.subtract(card["corners"], seen.corners)[:2]).sum()


def _same_place(card, seen):
    return quads.same_place(np.array(card["corners"], np.float32), np.array(seen.corners, np.float32), 0.6)

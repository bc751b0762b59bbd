"""Make crowded tables afresh from a seed: a guard against tuning to the labelled ones."""

import json
from dataclasses import dataclass

import cv2
import numpy as np

from benchmarks.vision.marking import labelled

_WIDTH, _HEIGHT = 1.0, 520 / 372
_CARD = np.array([0, _WIDTH, _WIDTH + 1j * _HEIGHT, 1j * _HEIGHT])
_TITLE = np.s_[40:100, 135:344]
_SIZE = (2600, 1950)
LAYOUTS = ("touching", "side", "side-left", "rows", "steps", "titles", "fan")


@dataclass
class _Laid:
    picture: np.ndarray
    corners: np.ndarray
    id: str | None = None
    has_good: bool = False


def scenes(faces, folder, seeds):
    """Write them into `folder`, unless they are there, and give them with their labels."""
    if not folder.exists():
        folder.mkdir(parents=True)
        labels = {}
        for seed in seeds:
            name = f"{LAYOUTS[seed % len(LAYOUTS)]}-{seed}.jpg"
            picture, labels[name] = _scene(faces, LAYOUTS[seed % len(LAYOUTS)], np.random.default_rng(seed))
            cv2.imwrite(str(folder / name), picture, (cv2.IMWRITE_JPEG_QUALITY, 80))
        (folder / "labels.json").write_text(json.dumps(labels))
    return labelled(folder)


def _places(layout, chance):
    """The top left corner and the heading of twelve cards, the lowest first."""
    side, rows, titles = chance.uniform((0.55, 0.6, 0.33), (0.85, 1.05, 0.42))
    for number in range(12):
        row, column = divmod(number, 6 if layout in ("side", "side-left", "fan") else 4)
        heading = np.exp(1j * chance.normal(0, 0.008 if layout == "touching" else 0.025))
        if layout == "fan":
            turn = np.exp(1j * (column - 2.5) * side / 3.4)
            yield 1j * (3.2 + 1.9 * row) + turn * (-0.5 - 3.2j), turn * heading
            continue
        places = {
            "touching": complex(1.02 * column, 1.42 * row),
            "side": complex(side * column, 1.55 * row),
            "side-left": complex(-side * column, 1.55 * row),
            "rows": complex(1.1 * column, rows * row),
            "steps": complex(1.6 * column + 0.25 * row, titles * row),
            "titles": complex(1.15 * column, titles * row),
        }
        yield places[layout] + complex(*chance.normal(0, 0.012, 2)), heading


def _tableau(faces, layout, chance):
    """Cards, with goods and chips on or between them, the lowest first."""
    facts = json.loads((faces / "index.json").read_text())
    ids = [card for card, fact in facts.items() if fact.get("type") in ("world", "development") and "gambl" not in card]
    laid = []
    for card, (corner, heading) in zip(chance.choice(ids, 12, replace=False), _places(layout, chance), strict=True):
        laid.append(_Laid(cv2.imread(str(faces / f"{card}.jpg")), corner + heading * _CARD, str(card)))
        if facts[card].get("holds_good") and layout not in ("titles", "steps", "touching") and chance.random() < 0.5:
            laid[-1].has_good = True
            offset = complex(chance.uniform(-0.04, 0.04), chance.uniform(0.36, 0.42 if layout == "rows" else 0.7))
            shrunk = _CARD if layout == "rows" else _CARD * np.exp(1j * chance.normal(0, 0.03))
            laid.append(_Laid(cv2.imread(str(faces / "_back.jpg")), corner + heading * (offset + shrunk)))
    chip = np.zeros((520, 372, 4), np.uint8)
    cv2.circle(chip, (186, 260), 55, (*chance.integers(60, 230, 3).tolist(), 255), cv2.FILLED)
    cv2.putText(chip, "5", (163, 285), cv2.FONT_HERSHEY_SIMPLEX, 2.2, (20, 20, 20, 255), 7)
    for card in chance.choice([each for each in laid if each.id], 2):
        laid.append(_Laid(chip, card.corners + complex(*chance.uniform((-0.3, -0.3), (0.3, 0.4)))))
    return laid


def _scene(faces, layout, chance):
    laid = _tableau(faces, layout, chance)
    middle = np.mean([each.corners for each in laid])
    turn, slant, width = np.exp(1j * chance.uniform(0, 7)), chance.uniform(0, 0.05), chance.uniform(220, 300)
    grain = cv2.resize(chance.normal(1, 0.1, (chance.integers(40, 400), 30)).astype(np.float32), _SIZE)
    picture = (grain[..., None] * chance.uniform(30, 190, 3).astype(np.float32)).clip(0, 255).astype(np.uint8)
    owners, warps = np.full(_SIZE[::-1], 255, np.uint8), []
    for number, each in enumerate(laid):
        table = (each.corners - middle) * turn
        seen = (table.real + 1j * table.imag * (1 - 3 * slant)) / (1 - slant * table.imag) * width + complex(*_SIZE) / 2
        each.corners = np.stack([seen.real, seen.imag], axis=1).astype(np.float32)
        warps.append(cv2.getPerspectiveTransform(np.float32([(0, 0), (372, 0), (372, 520), (0, 520)]), each.corners))
        shape = each.picture[..., 3] if each.picture.shape[2] == 4 else np.full((520, 372), 255, np.uint8)
        where = cv2.warpPerspective(shape, warps[-1], _SIZE, flags=cv2.INTER_NEAREST)
        face = cv2.GaussianBlur(each.picture[..., :3], (0, 0), 0.6)
        cv2.copyTo(cv2.warpPerspective(face, warps[-1], _SIZE, borderMode=cv2.BORDER_REPLICATE), where, picture)
        owners[where > 0] = number
    cards = []
    for number, (each, warp) in enumerate(zip(laid, warps, strict=True)):
        if each.id:
            on_top = cv2.warpPerspective(owners, warp, (372, 520), flags=cv2.INTER_NEAREST | cv2.WARP_INVERSE_MAP)
            shown = on_top == number
            label = {"id": each.id, "corners": each.corners.tolist(), "has_good": each.has_good, "layout": layout}
            cards.append(label | {"visible": float(shown.mean()), "title_whole": bool(shown[_TITLE].all())})
    light = cv2.resize(chance.uniform(0.5, 1.1, (3, 4, 1)) * chance.uniform(0.85, 1.1, 3), _SIZE).astype(np.float32)
    noise = 4 * chance.standard_normal((*_SIZE[::-1], 1), np.float32)
    picture = cv2.GaussianBlur(picture, (0, 0), chance.uniform(0.7, 1.4)) * light + noise
    return picture.clip(0, 255).astype(np.uint8), {"class": "phone", "game": "rftg", "cards": cards}

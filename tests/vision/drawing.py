"""Cards of our own, laid out as Race's are, and tables to lay them on."""

import zlib
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

SIZE = (372, 520)
TITLES = {
    "copper-moon": "Copper Moon",
    "salt-harbour": "Salt Harbour",
    "quiet-orbit": "Quiet Orbit",
    "iron-garden": "Iron Garden",
    "frozen-lantern-market": "Frozen Lantern Market",
    "paper-fleet": "Paper Fleet",
    "velvet-nebula-guild": "Velvet Nebula Guild",
    "amber-relay": "Amber Relay",
}
INK = (20, 22, 34)


def draw_card(card):
    return _drawn(card).copy()


@cache
def _drawn(card):
    """A dark border, a light frame, a title band, and random art that depends only on the id."""
    random = np.random.default_rng(zlib.crc32(card.encode()))
    face = Image.new("RGB", SIZE, INK)
    pen = ImageDraw.Draw(face)
    pen.rectangle((24, 24, 347, 495), (140, 145, 150))
    for y in range(24, 111):
        grey = round(np.interp(y, (24, 31, 44, 68, 110), (200, 245, 170, 115, 145)))
        pen.line((24, y, 347, y), (grey, grey + 5, grey + 10))
    art = Image.new("RGB", (288, 374), (70, 70, 80))
    brush = ImageDraw.Draw(art)
    for radius in np.linspace(70, 6, 130):
        x, y = random.uniform((0, 0), art.size)
        corners = np.array([x, y]) + random.uniform(-radius, radius, (4, 2))
        brush.polygon(corners.ravel().tolist(), tuple(random.integers(20, 240, 3).tolist()))
    face.paste(art, (54, 116))
    for row in range(6):
        pen.rectangle((24, 112 + 64 * row, 53, 120 + 64 * row), INK)
    pen.ellipse((31, 31, 105, 105), (235, 235, 235), INK, 3)
    pen.regular_polygon((110, 68, 26), 6, fill=(250, 250, 250), outline=INK, width=3)
    pen.text((68, 70), str(random.integers(1, 7)), INK, ImageFont.load_default(50), anchor="mm", stroke_width=1)
    words = TITLES.get(card, card).upper().split()
    lines = [" ".join(words)] if len(" ".join(words)) < 14 else [" ".join(words[:-1]), words[-1]]
    for y, line in zip((70,) if len(lines) == 1 else (55, 85), lines, strict=True):
        pen.text((240, y), line, INK, ImageFont.load_default(22), anchor="mm", stroke_width=0.5)
    return cv2.cvtColor(np.array(face), cv2.COLOR_RGB2BGR)


def draw_back():
    back = np.full((*SIZE[::-1], 3), INK[::-1], np.uint8)
    cv2.circle(back, (186, 260), 60, (150, 110, 90), 5, cv2.LINE_AA)
    return back


def draw_plain_card(digit, colour):
    """Like an UNO or attack card: nothing but a colour and a digit."""
    face = np.full((*SIZE[::-1], 3), 240, np.uint8)
    cv2.rectangle(face, (24, 24), (347, 495), colour, cv2.FILLED)
    cv2.ellipse(face, (186, 260), (125, 205), 18, 0, 360, (240, 240, 240), 10, cv2.LINE_AA)
    for origin, size, stroke in (((115, 335), 7, 22), ((42, 100), 2.4, 8)):
        cv2.putText(face, str(digit), origin, cv2.FONT_HERSHEY_SIMPLEX, size, (240, 240, 240), stroke, cv2.LINE_AA)
    return face


def draw_text_card(colour):
    """Like a destiny card: small print on white, inside a border whose colour is all that tells it from others."""
    face = np.full((*SIZE[::-1], 3), colour, np.uint8)
    cv2.rectangle(face, (34, 40), (337, 479), (240, 240, 240), cv2.FILLED)
    for row, words in enumerate(["Whoever draws this card", "meets the player whose", "ships have its colour."] * 5):
        cv2.putText(face, words, (52, 80 + 27 * row), cv2.FONT_HERSHEY_SIMPLEX, 0.66, INK, 2, cv2.LINE_AA)
    return face


@cache
def _wood(size):
    grain = np.random.default_rng(1).normal(1, 0.06, (size[1] // 5, 8)).astype(np.float32)
    return (cv2.resize(grain, size)[..., None] * (80, 125, 165)).astype(np.uint8)


@dataclass
class Table:
    """A wooden table seen from above."""

    size: tuple[int, int] = (1280, 720)
    card_width: int = 200

    def __post_init__(self):
        self.image = _wood(self.size).copy()

    def corners(self, x, y, degrees=0.0):
        turn = np.exp(1j * np.radians(degrees)) * self.card_width / 2
        points = complex(x, y) + turn * np.array([-1 - 1.398j, 1 - 1.398j, 1 + 1.398j, -1 + 1.398j])
        return np.stack([points.real, points.imag], axis=1).astype(np.float32)

    def lay(self, face, x, y, degrees=0.0):
        size = (self.card_width, round(self.card_width * 1.398))
        small = cv2.resize(face, size, interpolation=cv2.INTER_AREA)
        edge = np.array([(0, 0), (size[0], 0), size, (0, size[1])], np.float32) - 0.5
        warp = cv2.getPerspectiveTransform(edge, self.corners(x, y, degrees))
        cv2.warpPerspective(small, warp, self.size, self.image, borderMode=cv2.BORDER_TRANSPARENT)
        return self

    def lay_good(self, back, x, y):
        """Face down and askew, over the lower half of the upright world at x, y."""
        return self.lay(back, x + 0.15 * self.card_width, y + 0.6 * self.card_width, 7)

    def frame(self, *, light=1.0, hand=None):
        """What a camera sees. `hand` is where a hand reaches to, from the bottom of the picture."""
        image = self.image.copy()
        if hand:
            skin, reach = (130, 160, 215), self.card_width
            cv2.line(image, hand, (hand[0] + reach, self.size[1] + reach), skin, int(reach * 0.7))
            for finger in range(-2, 3):
                tip = (hand[0] + finger * reach // 4, hand[1] - reach * 3 // 4)
                cv2.line(image, hand, tip, skin, reach // 5)
        noise = cv2.randu(np.empty_like(image), (0, 0, 0), (7, 7, 7))
        return cv2.addWeighted(cv2.GaussianBlur(image, (0, 0), 0.7), light, noise, 1, -3)

    def photo(self, **conditions):
        return jpeg(self.frame(**conditions))


def jpeg(image):
    return cv2.imencode(".jpg", image)[1].tobytes()


def row_of(*cards, **table):
    """A table with up to five cards in a row, the first at (150, 250)."""
    laid = Table(**table)
    for place, card in enumerate(cards):
        laid.lay(draw_card(card), 150 + 240 * place, 250, 3 * place - 4)
    return laid


def fill_gallery(folder, cards):
    folder.mkdir(parents=True, exist_ok=True)
    for card in cards:
        (folder / f"{card}.jpg").write_bytes(jpeg(draw_card(card)))
    return folder


def ids(sightings):
    """From left to right."""
    return [seen.id for seen in sorted(sightings, key=lambda seen: sum(x for x, _ in seen.corners))]

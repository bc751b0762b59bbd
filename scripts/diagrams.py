"""Draws docs/diagrams from the pin maps and the games' own key orders: `python -m scripts.diagrams`."""

from collections.abc import Callable
from html import escape
from pathlib import Path

from gpiozero.pins.mock import MockFactory

from companion.games.cosmic.rules.phases import alliance, deal
from companion.games.race.pages import sentences as race
from companion.games.race.rules.actions import Action
from firmware import pins as pod_pins
from hardware.keys import ACTION_KEYS, NEXT, SEATS, UNDO, Key
from hardware.wiring import STANDARD

FOLDER = Path(__file__).parents[1] / "docs" / "diagrams"
INK, FAINT = "#1b2030", "#6b7280"
COLOURS = {"row": "#0b6bb5", "column": "#b45309", "light": "#15803d", "buzzer": "#9333ea", "ground": INK}


class Drawing:
    def __init__(self, title: str, width: int, height: int, *, unit: str = "") -> None:
        """With a unit it is for printing, and keeps its size."""
        self._pen = 0.3 if unit else 1.6
        self._parts = [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}{unit}" height="{height}{unit}" '
            f'viewBox="0 0 {width} {height}" font-family="sans-serif" stroke-linecap="round">',
            f"<title>{escape(title)}</title>",
            f'<rect width="{width}" height="{height}" fill="#fff"/>',
        ]

    def __str__(self) -> str:
        return "\n".join((*self._parts, "</svg>\n"))

    def path(self, steps: str, colour: str = INK, *, fill: str = "none", dashed: bool = False) -> None:
        dashes = ' stroke-dasharray="2 1.5"' if dashed else ""
        self._parts.append(f'<path d="{steps}" stroke="{colour}" stroke-width="{self._pen}" fill="{fill}"{dashes}/>')

    def dot(self, x: float, y: float, colour: str = INK, radius: float = 3) -> None:
        self._parts.append(f'<circle cx="{x:g}" cy="{y:g}" r="{radius}" fill="{colour}"/>')

    def text(self, x: float, y: float, words: str, colour: str = INK, size: float = 13, anchor: str = "start") -> None:
        style = f'fill="{colour}" font-size="{size}" text-anchor="{anchor}"'
        self._parts.append(f'<text x="{x:g}" y="{y:g}" {style}>{escape(words)}</text>')

    # Each part is 60 long, and runs to the right from (x, y).

    def switch(self, x: float, y: float) -> None:
        self.path(f"M{x} {y}h16l26 -12M{x + 44} {y}h16")
        self.dot(x + 16, y, radius=2.5)
        self.dot(x + 44, y, radius=2.5)

    def resistor(self, x: float, y: float, value: str, *, beneath: bool = False) -> None:
        self.path(f"M{x} {y}h12m0 -6h36v12h-36zm36 6h12")
        self.text(x + 30, y + 21 if beneath else y - 12, value, size=12, anchor="middle")

    def led(self, x: float, y: float, colour: str) -> None:
        self.path(f"M{x} {y}h60M{x + 38} {y - 8}v16M{x + 34} {y - 12}l6 -7m0 7l6 -7")
        self.path(f"M{x + 22} {y - 8}v16l16 -8z", fill=colour)

    def ground(self, x: float, y: float) -> None:
        self.path(f"M{x} {y}v10m-10 0h20m-16 4h12m-8 4h4")


def header_pins() -> dict[int, str]:
    return {number: pin.name for number, pin in MockFactory().board_info.headers["J8"].pins.items()}


def named(gpio: int) -> str:
    position = next(number for number, name in header_pins().items() if name == f"GPIO{gpio}")
    return f"GPIO{gpio} (pin {position})"


def header() -> Drawing:
    uses = {f"GPIO{pin}": ("row", f"row {n}") for n, pin in enumerate(STANDARD.rows, 1)}
    uses |= {f"GPIO{pin}": ("column", f"column {n}") for n, pin in enumerate(STANDARD.columns, 1)}
    uses |= {f"GPIO{pin}": ("light", f"light {n}") for n, pin in enumerate(STANDARD.lights, 1)}
    uses |= {f"GPIO{STANDARD.buzzer}": ("buzzer", "buzzer"), "GND": ("ground", "")}
    drawing = Drawing("The standard wiring on the Pi's header", 520, 640)
    drawing.text(260, 24, "Seen from above. Pin 1 is at the end away from the USB ports;", anchor="middle")
    drawing.text(260, 42, "the even pins run along the board’s edge.", anchor="middle")
    drawing.path("M228 56h64v568h-64z", FAINT)
    for number, name in header_pins().items():
        side, y = (-1 if number % 2 else 1), 74 + (number - 1) // 2 * 28
        kind, use = uses.get(name, ("", ""))
        colour = COLOURS.get(kind, FAINT)
        drawing.dot(260 + side * 15, y, colour, 12)
        drawing.text(260 + side * 15, y + 4, str(number), "#fff", 12, "middle")
        drawing.text(
            260 + side * 42, y + 5, f"{name}: {use}" if use else name, colour, 14, "end" if side < 0 else "start"
        )
    return drawing


def matrix() -> Drawing:
    drawing = Drawing("The key matrix", 1090, 640)
    for column, pin in enumerate(STANDARD.columns):
        x = 170 + column * 114
        drawing.text(x, 22, f"column {column + 1}", COLOURS["column"], anchor="middle")
        drawing.text(x, 39, named(pin), COLOURS["column"], 12, "middle")
        drawing.path(
            f"M{x} 48V{88 + 88 * (len(STANDARD.rows) - 1 if column < ACTION_KEYS else UNDO.row)}", COLOURS["column"]
        )
    for row, pin in enumerate(STANDARD.rows):
        y, keys = 132 + row * 88, sorted(key for key in STANDARD.keys if key.row == row)
        drawing.text(10, y - 4, f"row {row + 1}, seat {row + 1}", COLOURS["row"])
        drawing.text(10, y + 13, named(pin), COLOURS["row"], 12)
        drawing.resistor(176, y, "470 Ω", beneath=True)
        drawing.path(f"M120 {y}H176M236 {y}H{240 + keys[-1].column * 114}", COLOURS["row"])
        for key in keys:
            _key(drawing, 170 + key.column * 114, y, key)
    drawing.text(10, 612, "Each key is a switch and a 1N4148. The diode’s band (the bar) faces the row.", size=14)
    drawing.text(10, 631, "Wires join only at a dot. Put each row’s resistor at the Pi’s end of its cable.", size=14)
    return drawing


def _key(drawing: Drawing, x: int, y: int, key: Key) -> None:
    drawing.switch(x, y - 44)
    drawing.path(f"M{x + 60} {y - 44}h10V{y}M{x + 62} {y - 16}h16")
    drawing.path(f"M{x + 62} {y - 30}h16l-8 14z", fill=INK)
    drawing.dot(x, y - 44, COLOURS["column"], 4)
    drawing.dot(x + 70, y, COLOURS["row"], 4)
    drawing.text(x + 30, y - 24, {NEXT: "Next", UNDO: "Undo"}.get(key, f"key {key.column + 1}"), FAINT, 12, "middle")


def lights_and_buzzer() -> Drawing:
    drawing = Drawing("The lights and the buzzer", 800, 370)
    for seat, pin in enumerate(STANDARD.lights):
        y = 40 + seat * 50
        drawing.text(170, y + 4, f"light {seat + 1}: {named(pin)}", COLOURS["light"], anchor="end")
        drawing.resistor(180, y, "470 Ω")
        drawing.led(240, y, COLOURS["light"])
        drawing.path(f"M300 {y}h20v{50 if seat < len(STANDARD.lights) - 1 else 10}")
        drawing.dot(320, y)
    drawing.ground(320, 300)
    drawing.text(10, 352, "An LED’s long leg faces its resistor. Ground is any GND pin, such as pin 6.", size=14)
    drawing.text(560, 204, f"buzzer: {named(STANDARD.buzzer)}", COLOURS["buzzer"], anchor="end")
    drawing.resistor(570, 200, "1 kΩ")
    drawing.path("M630 200h15m0 -16v32m0 -22l25 -16V130M645 206l25 16v40M670 222l-11 -1l5 -8z")
    drawing.ground(670, 262)
    drawing.path("M670 40v40m-22 0h44v50h-44z")
    drawing.dot(670, 40)
    drawing.text(670, 28, "5V (pin 2)", anchor="middle")
    for x, y, words in ((676, 75, "+"), (700, 102, "active buzzer,"), (700, 119, "5 V"), (682, 204, "NPN, BC547")):
        drawing.text(x, y, words)
    for x, y, words in ((632, 220, "B"), (676, 178, "C"), (676, 238, "E")):
        drawing.text(x, y, words, FAINT, 11)
    drawing.path("M670 58h-60v92h60M602 96h16")
    drawing.path("M602 110h16l-8 -14z", fill=INK)
    drawing.dot(670, 58)
    drawing.dot(670, 150)
    drawing.text(594, 108, "1N4148", anchor="end")
    return drawing


def pod() -> Drawing:
    def position(gp: int) -> int:
        """Down the Pico's left side, every fifth pin from the third is ground."""
        return gp + 1 + (gp + 2) // 4

    drawing = Drawing("A pod", 560, 560)
    drawing.path("M20 30h170v490h-170zM80 30v-14h50v14", FAINT)
    drawing.text(105, 50, "Pico", FAINT, 14, "middle")
    uses = [(gp, f"key {n + 1}" if n < ACTION_KEYS else "OK") for n, gp in enumerate(pod_pins.KEYS)]
    uses += [(pod_pins.LIGHT, "green light"), (pod_pins.TROUBLE, "red light")]
    for place, (gp, use) in enumerate(uses):
        y = 76 + place * 42
        drawing.text(182, y + 4, f"GP{gp} (pin {position(gp)})", anchor="end")
        if gp in pod_pins.KEYS:
            drawing.path(f"M190 {y}h60m60 0h60v42")
            drawing.switch(250, y)
        else:
            drawing.path(f"M190 {y}h30m120 0h30v42")
            drawing.resistor(220, y, "470 Ω")
            drawing.led(280, y, "#15803d" if gp == pod_pins.LIGHT else "#dc2626")
        drawing.dot(370, y)
        drawing.text(386, y + 4, use)
    drawing.path("M190 496h180")
    drawing.text(182, 500, "GND (pin 18)", anchor="end")
    drawing.text(20, 546, "No diodes: each key has a pin of its own. An LED’s long leg faces its resistor.")
    return drawing


def _printable(title: str, advice: str) -> Drawing:
    """It fits both A4 and Letter."""
    drawing = Drawing(title, 190, 255, unit="mm")
    drawing.text(4, 7, f"{title}. {advice}", size=3.2)
    drawing.path("M4 12v2h50v-2")
    drawing.text(57, 14.5, "Print at 100%: this line is then 50 mm long.", FAINT, 3)
    return drawing


def labels() -> Drawing:
    pitch = 19.05
    drawing = _printable("Key labels", "A strip a seat, for keys 19 mm apart: Race above, Cosmic below.")
    deals = {deal.AGREE_KEY: "Agree", deal.WALK_AWAY_KEY: "Hold: no deal"}
    for seat in range(SEATS):
        y = 22 + seat * 38
        for key, (action, (side, ships)) in enumerate(zip(Action, alliance.KEYS, strict=True)):
            x = 4 + key * pitch
            middle = x + pitch / 2
            drawing.path(f"M{x:g} {y}h{pitch}v32h-{pitch}z")
            drawing.path(f"M{x:g} {y + 19}h{pitch}", FAINT, dashed=True)
            drawing.text(middle, y + 6.5, str(key + 1), size=6, anchor="middle")
            for n, words in enumerate(str(race.SENTENCES[action.label.key]).split(" ", 1)):
                drawing.text(middle, y + 12 + 4.2 * n, words.rstrip(":"), size=3.4, anchor="middle")
            drawing.text(middle, y + 24.5, f"{side.title()} {ships}", size=3, anchor="middle")
            drawing.text(middle, y + 29, deals.get(key, ""), size=2.6, anchor="middle")
        for place, words in enumerate(("OK", ("Next", "Undo", "", "", "", "")[seat])):
            if words:
                x = 4 + (ACTION_KEYS + place) * pitch + place * 6
                drawing.path(f"M{x:g} {y}h{pitch}v32h-{pitch}z")
                drawing.text(x + pitch / 2, y + 18, words, size=5.5, anchor="middle")
    return drawing


def shield() -> Drawing:
    drawing = _printable("Hand shield", "Print on card. Cut the solid lines and fold the dashed ones.")
    # From the left: a foot, the wall and the roof. A wing lies at each end of the wall, with a tab for the roof.
    drawing.path("M10 58h20V20h70l14 5v28l-14 5h80v156h-80l14 5v28l-14 5h-70v-38h-20z")
    drawing.path("M30 58v156M100 20v232M30 58h70M30 214h70", FAINT, dashed=True)
    panels = ((20, 136, "foot"), (65, 136, "wall"), (140, 136, "roof"), (65, 40, "wing"), (65, 235, "wing"))
    for x, y, words in (*panels, (107, 40, "glue"), (107, 235, "glue")):
        drawing.text(x, y, words, FAINT, 4, "middle")
    drawing.text(65, 143, "faces the other players", FAINT, 3, "middle")
    drawing.text(20, 143, "under the keys", FAINT, 2.6, "middle")
    drawing.text(140, 143, "glue the wings’ tabs beneath it", FAINT, 3, "middle")
    return drawing


DIAGRAMS: dict[str, Callable[[], Drawing]] = {
    "header": header,
    "matrix": matrix,
    "lights-and-buzzer": lights_and_buzzer,
    "pod": pod,
    "labels": labels,
    "shield": shield,
}

if __name__ == "__main__":
    for name, draw in DIAGRAMS.items():
        (FOLDER / f"{name}.svg").write_text(str(draw()), encoding="utf-8")

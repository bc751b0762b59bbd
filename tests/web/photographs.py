"""Photos as the recogniser would report them, and the screen on which they are checked."""

import json
import re
from html import unescape

from tests.verbs import fresh
from tests.vision.drawing import Table, draw_card, jpeg
from vision.sighting import Sighting, Survey

IN_A_ROW, CARD_WIDTH = 3, 130


def photograph(room, seat, *cards, live=False):
    """It gives the photo's address.

    A card is its id, with `*` after it for a good and `|` before it where the frame cuts it. `?` is one that could
    not be named, `?id,id` one that is unsure, and `~` an unexplained area.
    """
    table = Table(size=(170 * IN_A_ROW + 30, 210 * -(-len(cards) // IN_A_ROW) + 30), card_width=CARD_WIDTH)
    found, unexplained = [], []
    for at, card in enumerate(cards):
        place = 100 + 170 * (at % IN_A_ROW), 120 + 210 * (at // IN_A_ROW)
        name, face = card.strip("|?*"), draw_card(card.strip("|?*") or f"card {at}")
        table.lay(face, *place)
        corners = tuple((float(x), float(y)) for x, y in table.corners(*place))
        if card == "~":
            unexplained.append(corners)
            continue
        unsure, good, cut = "?" in card, "*" in card, "|" in card
        more = {"whole": not (good or cut), "cut": cut, "candidates": tuple(name.split(",")) if unsure and name else ()}
        found.append(Sighting(None if unsure else name, corners, 0.9, good, jpeg(face), **more))
    game_id, in_view = room.table.snapshot.running_game.record.id, room.cameras.in_view
    if live:
        in_view.see(game_id, seat, found).result()
        return None
    snapshot = in_view.add_photo(game_id, seat, Survey(tuple(found), tuple(unexplained), table.size, table.photo()))
    return f"/seats/{seat}/photos/{snapshot.result().running_game.in_view[-1].photo}"


class Check:
    """Its buttons are tapped without a browser."""

    def __init__(self, room, path="/race/seats/0/check", key=None):
        self.room, self.path, self.key = room, path, key

    @property
    def html(self):
        reply = self.room.request(self.path, key=self.key)
        assert reply.status_code == 200, reply.text
        return reply.text

    @property
    def rows(self):
        return dict(re.findall(r'id="row-([^"]+)"[^>]* data-kind="([^"]+)"', self.html))

    def of_kind(self, kind):
        return [key for key, found in self.rows.items() if found == kind]

    def attribute(self, button, name):
        tag = re.search(f'<button[^<]*id="{re.escape(button)}"[^<]*', self.html)[0]
        found = re.search(f"{name}=(['\"])(.*?)\\1", tag)
        return found and unescape(found[2])

    def tap(self, *buttons):
        for button in buttons:
            self.path = self.attribute(button, "data-sheet")
        return self

    def apply(self):
        self.room.call("/checks", fresh(**json.loads(self.attribute("apply", "data-body"))), self.key)


def start(room, depth, ann=("alpha-centauri",), bo=("new-sparta",), **options):
    room.new_game(depth=depth, **options)
    if depth == "full":
        room.answer("start-world", ann[0], bo[0])
    for seat, cards in enumerate((ann, bo)):
        for card in cards[depth == "full" :]:
            room.correct(seat=seat, **({"kind": "add-card", "card": card} if depth == "full" else listed(card)))


def listed(card):
    return {"kind": "add-cards", "cards": card}


def tableau(room, seat=0):
    return sorted(card["id"] for card in room.seat(seat)["tableau"])

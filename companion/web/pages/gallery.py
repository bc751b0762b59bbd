"""The owner's pictures of cards: shown, taught again, renamed, deleted, brought back and imported."""

import math
from collections.abc import Mapping
from dataclasses import replace
from gettext import NullTranslations
from pathlib import Path

from flask import Blueprint, abort, jsonify, request, send_file
from flask.typing import ResponseReturnValue

from companion.devices.faults import explained
from companion.play.messages import Message, say
from companion.play.protocol import Option
from companion.play.refusals import BadInput, Outdated
from companion.table.keys import Role
from companion.web.pages.table import screen
from companion.web.rendering.language import wording
from companion.web.rendering.search import found
from companion.web.serving import access, bodies
from companion.web.site import GamePages, site
from vision.gallery import BACK, Gallery
from vision.importing import import_file
from vision.process import RecogniserProcess
from vision.spooling import Contents

routes = Blueprint("gallery", __name__, url_prefix="/gallery")

# Height over width. Phones give 4:3 or 16:9.
SCAN_SHAPES = (1.36, 1.7)


@routes.before_request
def table_only() -> None:
    access.require(Role.TABLE)


def _game() -> GamePages:
    running = access.snapshot().running_game
    usual = running.rules if running and running.rules.faces.names() else site().games[0].rules
    name = request.args.get("game") or usual.name
    return next((game for game in site().games if game.rules.name == name), None) or abort(404)


def _recogniser() -> RecogniserProcess:
    return site().cameras.recognisers[_game().rules.name]


def _gallery() -> Gallery:
    return _recogniser().gallery


def _names() -> Mapping[str, Message]:
    return _game().rules.faces.names()


def _name(card: str) -> Message:
    if card not in (names := _names()):
        raise BadInput("gallery.no-such-card", card=card[:100])
    return names[card]


def _picture(card: str) -> Path:
    if card not in (pictures := _gallery().pictures()):
        raise Outdated("gallery.no-picture")
    return pictures[card]


@routes.get("")
def page() -> ResponseReturnValue:
    shown, pictures, names = screen(), _gallery().pictures(), _names()
    cards = [*(card for card in names if card in pictures), *(card for card in pictures if card not in names)]
    forgotten = {card: next(iter(_gallery().earlier(card))) for card in _gallery().forgotten()}
    main = shown.render("gallery/cards.html", game=_game(), cards=cards, names=names, forgotten=forgotten)
    return shown.page(main)


@routes.get("/cards/<card_id>")
def card(card_id: str) -> ResponseReturnValue:
    earlier, known = list(_gallery().earlier(card_id)), card_id in _gallery().pictures()
    if not (known or earlier):
        raise Outdated("gallery.no-picture")
    values = {"game": _game(), "card": card_id, "names": _names(), "known": known, "earlier": earlier}
    return screen().render("gallery/card.html", **values)


@routes.get("/cards/<card_id>/earlier/<int:number>")
def earlier_picture(card_id: str, number: int) -> ResponseReturnValue:
    return send_file((_gallery().earlier(card_id).get(number) or abort(404)).absolute())


@routes.post("/cards/<card_id>/earlier/<int:number>")
def bring_back(card_id: str, number: int) -> ResponseReturnValue:
    _gallery().bring_back(card_id, number)
    return "", 204


@routes.get("/cards/<card_id>/picture")
def picture(card_id: str) -> ResponseReturnValue:
    return send_file(_picture(card_id).absolute())


@routes.get("/cards/<card_id>/names")
def other_names(card_id: str) -> ResponseReturnValue:
    _picture(card_id)
    taught, others = _gallery().pictures(), {card: name for card, name in _names().items() if card != card_id}
    warnings = {card: say("gallery.has-picture", card=others[card]) for card in others.keys() & taught}
    options = found([Option(card, name, warnings.get(card)) for card, name in others.items()])
    return screen().render("gallery/rename.html", game=_game(), card=card_id, options=options)


@routes.post("/cards/<card_id>/name")
def rename(card_id: str) -> ResponseReturnValue:
    right = bodies.read(bodies.Naming).card
    _name(right)
    with _picture(card_id).open("rb") as file:
        _gallery().correct(card_id, right, file)
    site().cameras.teacher.renamed(_game().rules.name, card_id, right)
    site().table.caught_up().result()
    return "", 204


@routes.post("/cards/<card_id>/picture")
def teach(card_id: str) -> ResponseReturnValue:
    name, replaces = _name(card_id), card_id in _gallery().pictures()
    with bodies.upload_file() as photo:
        _gallery().teach(card_id, _card_in(photo, card_id))
    return jsonify(message=wording()(say("gallery.replaced") if replaces else say("gallery.learnt", card=name)))


def _card_in(photo: Contents, card_id: str) -> Contents:
    """Of a photo, only the card is kept."""
    short, long = sorted(_recogniser().measure(photo))
    scan = SCAN_SHAPES[0] < long / short < SCAN_SHAPES[1]
    cards = [] if scan else _recogniser().recognise(photo, neighbours=False)
    cards = [seen for seen in cards if seen.whole]
    # What is much smaller than the largest is a panel printed on it, or lies further off.
    widths = [math.dist(*seen.corners[:2]) for seen in cards]
    cards = [seen for seen, width in zip(cards, widths, strict=True) if width > 0.7 * max(widths)]
    cards = [seen for seen in cards if seen.id == card_id][:1] or cards
    if len(cards) > 1:
        raise BadInput("gallery.not-one-card", card=_name(card_id))
    if not cards and not _recogniser().shows_card(photo):
        raise BadInput("gallery.no-card")
    return cards[0].cutout if cards else photo


@routes.post("/cards/<card_id>/delete")
def delete(card_id: str) -> ResponseReturnValue:
    _gallery().forget(card_id)
    return "", 204


def _file_names() -> list[tuple[str, str]]:
    """As the gallery shows them here, and in English."""
    names = {**_names(), BACK: say("gallery.back")}
    languages = wording(), replace(wording(), translations=NullTranslations())
    return [(word(name), card) for word in languages for card, name in names.items()]


@routes.post("/import")
def take_in() -> ResponseReturnValue:
    """A zip, or one picture of a folder, which the page sends one by one."""
    gallery, name = _gallery(), request.args.get("name", "")
    with bodies.upload_file() as file:
        result = import_file(gallery, name, file, {*_names(), BACK}, _file_names(), _recogniser().shows_card)
    # A lone strip is refused as on every other route. What else is left out is listed.
    if (reason := result.skipped.get(name)) and reason.key == "picture.too-narrow":
        raise reason
    skipped = {name: wording()(explained(reason)) for name, reason in result.skipped.items()}
    return jsonify(taught=result.taught, skipped=skipped)

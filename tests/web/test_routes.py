"""Every route against every kind of key. A new route fails here until it has its line."""

from contextlib import closing

import pytest

from tests.verbs import fresh
from tests.web import browsing

# A route that names a seat is asked about Ann's, and so is a body.
CALLERS = ("no key", "wrong key", "display", "guest", "another seat", "own seat", "table")
ANYONE, ANY_KEY, PLAYERS, OWN_SEAT, TABLE = CALLERS, CALLERS[2:], CALLERS[4:], CALLERS[5:], CALLERS[6:]
WHO_MAY = {
    ANYONE: """
        GET /static/<filename> · GET /static/all.css · GET /static/all.js · POST /code
        GET /race/static/<filename> · GET /cosmic/static/<filename> · GET /pad/static/<filename>
    """,
    ANY_KEY: "GET / · GET /seat · GET /join · GET /display · GET /live · GET /ping",
    ("guest", *OWN_SEAT): "POST /api/seats/<seat>/claim · POST /join",
    PLAYERS: """
        GET /api/state · GET /api/events · POST /entering
        GET /cutouts/<name>.jpg · GET /cutouts/<name>/name · POST /cutouts/<name>/name
        GET /cutouts/<name>/known.jpg · GET /cutouts/<name>/replace · POST /cutouts/<name>/replace
        GET /history · GET /history/statistics
        GET /history/<game_id> · GET /history/<game_id>/log · GET /history/<game_id>/bgstats
        GET /race/goals · GET /race/picks · GET /race/round · GET /race/pool · GET /race/catch-up
        GET /race/seats/<seat> · GET /race/seats/<seat>/cards/<card_id>
        GET /cosmic/question · GET /cosmic/guide · GET /cosmic/sheets/<name> · GET /cosmic/planets/<name>
        GET /cosmic/sides/<name> · GET /cosmic/planets · GET /cosmic/look-up · GET /cosmic/look-up/<name>
    """,
    OWN_SEAT: """
        POST /api/answers · POST /api/next · POST /api/undo · POST /api/redo · POST /api/corrections
        POST /seats/<seat>/photo · POST /seats/<seat>/dismiss · POST /checks
        GET /seats/<seat>/photos/<name>.jpg · POST /seats/<seat>/photos/<name>/drop
        GET /race/questions/<key> · GET /race/seats/<seat>/plan
        GET /race/seats/<seat>/cards · GET /race/seats/<seat>/check · GET /race/seats/<seat>/check/cards
        GET /race/seats/<seat>/prestige · GET /race/seats/<seat>/pick
        GET /cosmic/seats/<seat> · GET /cosmic/seats/<seat>/plays · GET /cosmic/seats/<seat>/ships
        GET /cosmic/seats/<seat>/zap · GET /cosmic/seats/<seat>/aliens · GET /cosmic/seats/<seat>/hand
    """,
    TABLE: """
        POST /api/games · POST /api/clock · POST /voice · GET /games · GET /sheets/<name> · POST /middle/dismiss
        POST /games/<game_id>/resume · POST /games/<game_id>/delete · POST /games/<game_id>/rematch
        GET /end · POST /games/<game_id>/end · POST /games/<game_id>/date
        GET /settings · GET /home/new-player · GET /home/player · GET /home/options · GET /home/shelf
        POST /home/add · POST /home/remove · POST /home/move · POST /home/colour · POST /home/choose · POST /home/start
        GET /players · POST /players/rename
        GET /keeping · GET /export.csv · GET /export.json · GET /backup · POST /restore · POST /keys/renew
        GET /devices · POST /devices/keys · POST /devices/done · POST /devices/parade · POST /devices/mute
        POST /devices/free-pod
        GET /camera · POST /camera/source · POST /camera/look · POST /camera/focus · GET /camera/picture.jpg
        GET /camera/areas · POST /camera/areas
        GET /gallery · GET /gallery/cards/<card_id> · GET /gallery/cards/<card_id>/picture
        GET /gallery/cards/<card_id>/names · POST /gallery/cards/<card_id>/name
        POST /gallery/cards/<card_id>/picture · POST /gallery/cards/<card_id>/delete · POST /gallery/import
        GET /gallery/cards/<card_id>/earlier/<number> · POST /gallery/cards/<card_id>/earlier/<number>
        GET /race/sets · GET /race/goals/choose
        GET /cosmic/clock · GET /cosmic/aliens/<seat> · GET /cosmic/catch-up · GET /cosmic/allies/<seat>
        GET /cosmic/sides/<name>/allies · GET /cosmic/sides/<name>/reinforcements
        GET /cosmic/bans · GET /cosmic/first-player · POST /api/seats/<seat>/release
    """,
    # Not even the table, unless the companion was started with --allow-shutdown.
    (): "POST /devices/shut-down",
}
ALLOWED = {
    route.strip(): callers
    for callers, listed in WHO_MAY.items()
    for route in listed.strip().replace("\n", "·").split("·")
}


def test_every_route_is_in_the_table(room):
    room.race()
    assert {route for route, _, _ in browsing.routes(room)} == ALLOWED.keys()


def body_for(room, route):
    """Something that is Ann's to say."""
    match route.removeprefix("POST /api/"):
        case "answers":
            return fresh(prompt=room.prompt("action", 0)["id"], choice="develop")
        case "next":
            room.answer("action", "develop", "develop")
            return fresh(answers={room.prompt("develop", 0)["id"]: "none"})
        case "undo":
            return fresh(revision=room.correct(kind="chips", seat=0, value=1)["revision"])
        case "redo":
            room.correct(kind="chips", seat=0, value=1)
            return fresh(revision=room.undo()["revision"])
        case "corrections":
            return fresh(kind="chips", seat=0, value=2)
        case "POST /checks":
            return fresh(correction=None, seats=[{"seat": 0, "left": [], "named": {}}])
        case "POST /join":
            return {"name": "Ann"}
    return {}


def status_for(room, caller, method, address, body):
    """The API is sent its key in a header, and the pages theirs in a cookie."""
    keyring = room.table.snapshot.keyring
    keys = (None, "0" * 32, keyring.display, keyring.guest, keyring.of("Bo"), keyring.of("Ann"), keyring.table)
    key, browser, headers = keys[CALLERS.index(caller)], room.app.test_client(), {}
    if key and address.startswith("/api/"):
        headers["Authorization"] = f"Bearer {key}"
    elif key:
        # Under whatever name it comes, a key gives only its own rights.
        for role in ("table", "seat", "guest", "display"):
            browser.set_cookie(f"companion_{role}", key)
    sent = {"data": {"code": keyring.code}} if address == "/code" else {"json": body} if method == "POST" else {}
    with closing(browser.open(address, method=method, headers=headers, **sent)) as response:
        return response.status_code


def game_for(route):
    return browsing.cosmic if "/cosmic" in route else browsing.light_race if "/light" in route else browsing.race


@pytest.mark.parametrize("game", [browsing.race, browsing.light_race, browsing.cosmic])
def test_each_route_admits_those_who_may_and_does_nothing_for_the_rest(room, game):
    game(room)
    for route, method, address in [found for found in browsing.routes(room) if game_for(found[0]) is game]:
        # Otherwise the rate limit would answer first.
        room.wait(1)
        room.key = room.table.snapshot.keyring.table
        for seat in (0, 1):
            if not room.table.snapshot.keyring.of(room.table.snapshot.players[seat]):
                room.claim(seat)
        allowed, body, before = ALLOWED[route], body_for(room, route), room.table.snapshot
        for caller in (caller for caller in CALLERS if caller not in allowed):
            assert status_for(room, caller, method, address, body) == (403 if caller in ANY_KEY else 401), (
                route,
                caller,
            )
        assert room.table.caught_up().result() is before, route
        for caller in allowed:
            assert status_for(room, caller, method, address, body) not in (401, 403, 405, 429, 500), (route, caller)

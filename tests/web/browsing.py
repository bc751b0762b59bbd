"""Reaching every route of the site, whichever there are."""

from contextlib import closing

from tests.verbs import fresh

# A value for every argument of a route. Some routes name things of their own.
ARGUMENTS = {"seat": 0, "key": "0.0.0.start-world", "card_id": "old-earth", "name": "menu", "filename": "base.css"}
ARGUMENTS["number"] = 1
NAMES = {"/cosmic/sheets/<name>": "corrections", "/cosmic/planets/<name>": "blue1", "/cosmic/sides/<name>": "offense"}
NAMES |= dict.fromkeys(("/cosmic/sides/<name>/allies", "/cosmic/sides/<name>/reinforcements"), "offense")


def routes(room):
    """Each as "GET /seats/<seat>", with its method and an address that fits the game on the table."""
    builder = room.app.url_map.bind("localhost")
    for rule in room.app.url_map.iter_rules():
        pattern = "".join(f"<{part}>" if variable else part for variable, part in rule._trace[1:])
        known = {**ARGUMENTS, "game_id": room.table.snapshot.running_game.record.id, **(rule.defaults or {})}
        known["name"] = NAMES.get(pattern, known["name"])
        for method in rule.methods - {"HEAD", "OPTIONS"}:
            address = builder.build(rule.endpoint, {name: known[name] for name in rule.arguments}, method=method)
            yield f"{method} {pattern}", method, address


def fetch(room, address, key):
    """Of a stream, only the first event."""
    with closing(room.request(address, key=key)) as response:
        stream = response.mimetype == "text/event-stream"
        return response, next(response.iter_encoded()) if stream else response.data


def everything(room, key):
    """By address: the response and its body."""
    return {url: fetch(room, f"{url}?round=1", key) for _, method, url in routes(room) if method == "GET"}


def race(room, players=("Ann", "Bo")):
    room.new_game(players)
    room.answer("start-world", "old-earth", "new-sparta")


def light_race(room, players=("Ann", "Bo")):
    room.new_game(players, depth="reveal")
    room.correct(kind="add-cards", seat=0, cards="Old Earth")


def cosmic(room, players=("Ann", "Bo", "Cyril"), **options):
    room.new_game(players, "cosmic", aliens=["virus", "zombie", "clone", *[None] * (len(players) - 3)], **options)
    for kind, choice in (("destiny", "planet:blue1"), ("launch", "ships:3")):
        prompt = next(prompt for prompt in room.state()["prompts"] if prompt["kind"] == kind)
        room.call("/api/answers", fresh(prompt=prompt["id"], choice=choice))

"""The tour: every page and sheet, crowded and with long names. Each part plays on a `Bench` and stops at its scenes."""

import re
from contextlib import closing
from dataclasses import dataclass
from html import unescape
from random import Random
from unittest.mock import patch

from companion.devices.camera import areas
from companion.games.cosmic.aliens import ALIENS as ALIENS_BY_ID
from companion.games.cosmic.aliens import BOXES
from companion.play import bots
from companion.table.keys import TABLE
from tests.devices.bench import Bench
from tests.room import FakeClock, Room
from tests.verbs import fresh
from tests.vision.drawing import draw_card, fill_gallery, jpeg, row_of
from tests.web.cosmic_verbs import Game
from tests.web.photographs import photograph
from vision import reports
from vision.gallery import Gallery
from vision.importing import card_id
from vision.sighting import Sighting

NAMES = (
    *("Ann", "Bartoloměj Novotný-Dvořák", "さくら", "Maximiliana Wolkenstein-Rodenegg"),
    *("Esperanza", "مريم", "Gus", "Hannelore"),
)
ALIENS = ("virus", "anti-matter", "citadel", "miser", "tick-tock", "loser", "observer", "warrior")
SETS = ["gathering_storm", "rebel_vs_imperium", "brink_of_war"]
TABLEAU = (
    "Old Earth, Gem World, Free Trade Association, Galactic Federation, Deserted Alien Outpost, Mining Conglomerate, "
    "Pan-Galactic League, Alien Rosetta Stone World, Terraforming Robots, Rebel Homeworld, Comet Zone, Public Works"
)


@dataclass(frozen=True)
class Scene:
    name: str
    path: str = "/"
    sheet: str | None = None
    # With none, it is the table's.
    key: str | None = None
    # What the page's own script fetches, and an element that shows that it has.
    polls: tuple[str, str] | None = None
    # Something to tap before looking.
    tap: str | None = None
    # The latest moment fills the screen, or the latest of this kind.
    moment: bool | str = False


def phone(name, key, sheet=None):
    return Scene(f"{name}-phone", "/seat", sheet, key)


def everywhere(room, name, key, **more):
    """On the tablet, on the phone with this key, and on the display."""
    return Scene(name, **more), Scene(f"{name}-phone", "/seat", key=key, **more), display(room, name, **more)


def sheets(prefix, **paths):
    return [Scene(f"{prefix}-{name.replace('_', '-')}", sheet=path) for name, path in paths.items()]


def link(room, pattern, path="/"):
    """The first sheet of this kind that the page offers."""
    return unescape(re.search(f'data-sheet="({pattern}[^"]*)"', room.request(path).text)[1])


def asked(room, kind):
    return [prompt for prompt in room.table.snapshot.running_game.asked.values() if prompt.kind == kind]


def view(room):
    running = room.table.snapshot.running_game
    return running.rules.view(running.state, None)


def play(room, dice, until, whim=0.6):
    """Bots play on until this holds."""
    while not until():
        running = room.table.snapshot.running_game
        assert not running.result, "the game ended before its scene"
        prompt, option = bots.choose(list(running.asked.values()), dice, whim=whim)
        room.table.answer(TABLE, None, running.bookmark.prompt_ids[prompt.key], option.id).result()


def lay(room, seat, *cards):
    """As if a photo had shown these. None is a card that could not be named."""
    return photograph(room, seat, *(card or "?" for card in cards))


def end(room, ending, **fields):
    room.request(f"/games/{room.table.snapshot.running_game.record.id}/end", fresh(ending=ending, **fields))


def race(room):
    room.new_game(NAMES[:4])
    key, dice = room.claim(1), Random(3)
    yield Scene("race-set-up")
    yield phone("race-set-up", key)
    yield Scene("race-join", "/join", key=room.table.snapshot.keyring.guest)
    yield from sheets("race", phones="/sheets/phones", television="/sheets/television", how_a_round_goes="/race/round")
    room.answer("start-world", "old-earth", "earths-lost-colony", "alpha-centauri", "epsilon-eridani")
    yield phone("race-picking", key)
    yield Scene("race-picks", sheet="/race/picks?round=0")
    room.answer("action", None, "develop")
    yield phone("race-picked", key)
    room.answer("action", "settle", None, "consume-trade", "produce")
    yield from everywhere(room, "race-reveal", key, moment=True)
    yield from everywhere(room, "race-round", key)
    yield Scene("race-place", sheet=link(room, "/race/questions/"))
    photo = lay(room, 0, "old-earth", "public-works", "gem-world", "comet-zone", None)
    yield Scene("race-seen")
    room.request(f"{photo}/drop", {})

    def crowded():
        return max(len(seat.tableau) for seat in view(room).seats) >= 9

    play(room, dice, lambda: crowded() and asked(room, "consume"))
    consuming = asked(room, "consume")[0]
    yield from everywhere(room, "race-consume", room.claim(consuming.seat))
    yield from sheets("race", choose=f"/race/questions/{consuming.key}", empire="/race/seats/1", pool="/race/pool")
    yield from sheets("race", card="/race/seats/0/cards/old-earth", add="/race/seats/3/cards", menu="/sheets/menu")
    yield Scene("race-catch-up", sheet="/race/catch-up?seat=3&chips.1=14&gem-world.3=good")
    room.call("/api/answers", fresh(prompt=room.prompt("consume", consuming.seat)["id"], choice="build"))
    yield Scene("race-plan", sheet=f"/race/seats/{consuming.seat}/plan")
    room.undo()
    play(room, dice, lambda: view(room).stage == "picking")
    yield phone("race-picking-late", room.claim(consuming.seat))
    play(room, dice, lambda: "last-round" in [told.moment.kind for told in room.table.snapshot.running_game.moments])
    yield Scene("race-last-round", moment=True)
    play(room, dice, lambda: view(room).stage == "last-look")
    yield Scene("race-last-look")
    play(room, dice, lambda: room.table.snapshot.running_game.result, whim=0)
    yield Scene("race-won")
    yield phone("race-won", room.claim(3))
    yield display(room, "race-won")
    yield Scene("race-looked-over", "/?show=1")
    yield Scene("race-result", "/history/1")
    yield Scene("race-result-phone", "/history/1", key=room.claim(3))
    yield Scene("race-log", "/history/1", "/history/1/log")
    yield Scene("race-bgstats", "/history/1", "/history/1/bgstats")


def checking(room):
    room.new_game(NAMES[:4])
    room.answer("start-world", "old-earth", "earths-lost-colony", "alpha-centauri", "epsilon-eridani")
    held = ("gem-world", "spice-world", "public-works", "space-marines", "comet-zone")
    for card in (*held, "asteroid-belt"):
        room.correct(kind="add-card", seat=3, card=card)
    room.correct(kind="chips", seat=3, value=6)
    key, own = room.claim(3), "/race/seats/3/check?chips.3=8"
    photograph(room, 3, "epsilon-eridani", *held, "mining-league", "?new-earth", "?")
    yield from (Scene("check", sheet=own), phone("check", key, own))
    yield from sheets("check", record=f"{own}&record=1&gem-world.3=remove", cards="/race/seats/3/check/cards")
    naming = link(room, "/cutouts/", own)
    yield Scene("check-name", sheet=naming)
    photograph(room, 3, "comet-zone*", "hive-world", "old-earth", "|pirate-world", "alien-rosetta-stone-world", "~")
    yield Scene("check-doubts", sheet="/race/catch-up?seat=3")
    fill_gallery(room.folder.gallery("race"), ["mining-league"])
    yield Scene("check-replace", sheet=naming.replace("/name", "/replace"))
    photograph(room, 1, "earths-lost-colony", "new-vinland", "?", live=True)
    yield Scene("check-live", sheet="/race/seats/1/check")
    room.new_game(NAMES[:6], depth="score")
    photograph(room, 1, *(card_id(name) for name in TABLEAU.split(", ")))
    yield Scene("check-score", sheet="/race/seats/1/check")


def lighter_race(room):
    room.new_game(NAMES[:6], depth="reveal", sets=SETS)
    key = room.claim(1)
    yield Scene("reveal-set-up")
    yield from sheets("reveal", picks="/race/picks?round=0", prestige="/race/seats/1/prestige?round=0")
    room.answer("action", "explore-5", "consume-trade", "consume-x2", "prestige-develop", "consume-trade", "produce")
    yield from everywhere(room, "reveal-moment", key, moment=True)
    room.correct(kind="chips", seat=1, value=14)
    yield from everywhere(room, "reveal-round", key)
    yield from sheets("reveal", pick="/race/seats/1/pick?round=1", pool="/race/pool", sets="/race/sets")
    yield Scene("reveal-menu", sheet="/sheets/menu")

    room.new_game(NAMES[:6], depth="score", sets=SETS)
    room.correct(kind="add-cards", seat=1, cards=TABLEAU)
    room.correct(kind="add-cards", seat=3, cards="New Sparta, Galactic Imperium, Rebel Base")
    lay(room, 0, "alpha-centauri", "mining-league")
    lay(room, 4, "spice-world", "artist-colony", "new-vinland", "tourist-world", "consumer-markets", None)
    yield from everywhere(room, "score-entering", key)
    yield from sheets("score", add="/race/seats/1/cards?q=rebel", numbers="/race/seats/1")
    yield Scene("score-card", sheet="/race/seats/1/cards/free-trade-association")
    room.next()
    yield Scene("score-asking")
    play(room, Random(1), lambda: room.table.snapshot.running_game.result, whim=0)
    yield Scene("score-won")
    yield phone("score-won", key)
    yield Scene("score-looked-over", "/?show=2")


def at_war(host, names, **options):
    """The first player can take over the second's Rebel Outpost, and the second can just hold it."""
    host.new_game(names, sets=SETS, expansions=True, takeovers=True, **options)
    worlds = ("new-sparta", "old-earth", "alpha-centauri", "epsilon-eridani", "earths-lost-colony", "doomed-world")
    host.answer("start-world", *worlds[: len(names)])
    for seat, cards in enumerate(("imperium-seat space-marines drop-ships", "rebel-outpost new-military-tactics")):
        for card in cards.split():
            host.correct(kind="add-card", seat=seat, card=card)


def expanded_race(room):
    room.new_game(NAMES[:6], sets=SETS, expansions=True, goals=[])
    key = room.claim(1)
    yield from (Scene("six-set-up"), phone("six-set-up", key), Scene("six-naming", sheet="/race/goals/choose"))
    goals = "galactic-standard-of-living peace-war-leader galactic-standing expansion-leader greatest-military"
    at_war(room, NAMES[:6], goals=[*goals.split(), "greatest-infrastructure"])
    for card in TABLEAU.split(", ")[2:]:
        room.correct(kind="add-card", seat=3, card=card.lower().replace(" ", "-"), good="Outpost" in card)
    for card in ("gem-world", "spice-world", "deficit-spending", "gambling-world-rvi", "psi-crystal-world"):
        room.correct(kind="add-card", seat=4, card=card, good=card in ("gem-world", "spice-world"))
    room.correct(kind="prestige", seat=3, value=12)
    room.answer("action", "settle", "search", "consume-x2", "prestige-consume-trade", None, "settle")
    yield from (Scene("six-shown", moment=True), phone("six-picks-last", room.claim(4)))
    room.answer("action", None, None, None, None, "consume-trade")
    yield Scene("six-search")
    room.next()
    yield Scene("six-takeovers", sheet=link(room, r"/race/questions/[\w.]+\?takeover"))
    room.answer("settle", "rebel-outpost:takeover+with=imperium-seat+from=1")
    room.next()
    yield from everywhere(room, "six-defense", key)
    room.answer("defense", None, "none")
    yield from (Scene("six-takeover", moment="takeover"), display(room, "six-goal", moment="goal"))
    yield from (Scene("six-consume"), Scene("six-goals", sheet="/race/goals"))
    room.undo()
    yield Scene("six-undone")
    at_war(room, NAMES[:6], goals=[*goals.split(), "greatest-infrastructure"])
    for seat in range(6):
        room.correct(kind="chips", seat=seat, value=1)
    yield display(room, "six-level")


def face_down_and_in_doubt(room):
    room.new_game(NAMES[:6], expansions=True, sets=SETS, face_down=True, ask_chips=True)
    room.answer(
        "start-world", "old-earth", "new-sparta", "alpha-centauri", "epsilon-eridani", "ancient-race", "doomed-world"
    )
    key = room.claim(1)
    for seat, card in enumerate(("deficit-spending", "merchant-world", "galactic-bazaar", "galactic-salon")):
        room.correct(kind="add-card", seat=seat, card=card)
    room.answer("action", "develop", "develop", "consume-x2", "consume-trade", "develop", "develop")
    yield phone("face-down-choosing", key)
    room.answer("develop", None, "interstellar-bank", key=key)
    room.answer("develop", "public-works", None, "investment-credits", "space-marines")
    yield from everywhere(room, "face-down", key)
    room.next()
    yield from everywhere(room, "face-down-turned", key, moment=True)
    yield from everywhere(room, "asked-outright", key)
    room.answer("discard", "1", "0", "1")
    room.answer("action", *["consume-x2"] * 5, "explore-1-1")
    room.next()
    room.correct(kind="chips", seat=5, by=view(room).pool - 1)
    yield from everywhere(room, "pool-look", key)
    room.call("/api/answers", fresh(prompt=room.prompt("pool", None)["id"], choice="empty"))
    yield from everywhere(room, "counting", key)


class Crowded(Game):
    def __init__(self, host, seats, aliens=ALIENS, **options):
        self.host = host
        host.new_game(NAMES[:seats], "cosmic", aliens=list(aliens[:seats]), **options)


def cosmic(room):
    game = Crowded(room, 8)
    key = room.claim(1)
    for seat, colour in enumerate(game.each("colour")):
        game.move(seat, f"{colour}1", "green2")
        game.move(seat, f"{colour}3", "warp")
    game.move(1, "green2", "white1")
    yield from (Scene("cosmic-regroup"), Scene("cosmic-guide", sheet="/cosmic/guide"))
    room.next()
    game.tell("destiny", "planet:blue1")
    yield Scene("cosmic-question", sheet="/cosmic/question?slot=power:citadel@2")
    game.tell("launch", "ships:3")
    game.tell("ally", "offense", 3)
    yield from (Scene("cosmic-fleet"), phone("cosmic-fleet", room.claim(3)))
    game.tell("ally-ships", "ships:4", 3)
    room.next()
    game.reveal(12, 20)
    yield from sheets("cosmic", **{name: f"/cosmic/seats/1/{name}" for name in ("plays", "ships", "zap", "aliens")})
    yield from sheets("cosmic", planets="/cosmic/planets", planet="/cosmic/planets/blue1", player="/cosmic/seats/3")
    yield from sheets("cosmic", catch_up="/cosmic/catch-up?offense=3&planet=blue2&set=3.blue2.2", menu="/sheets/menu")
    game.tell("flare", "more", 1)
    yield Scene("cosmic-flares", sheet="/cosmic/question?slot=flare@1")

    game = Crowded(room, 4)
    for planet in range(1, 5):
        game.move(1, "blue5", f"yellow{planet}")
    game.start_deal()
    game.tell("deal", "agree", 1)
    yield from everywhere(room, "cosmic-deal", key)
    game.tell("deal", "agree", 0)
    yield Scene("cosmic-terms")

    game = Crowded(room, 8, depth="light")
    for _ in range(4):
        game.tell("tally", "plus", 1)
    yield from everywhere(room, "cosmic-light", key)
    game.tell("tally", "plus", 1)
    play(room, Random(1), lambda: room.table.snapshot.running_game.result, whim=0)
    yield Scene("cosmic-won")
    yield phone("cosmic-won", key)
    yield Scene("cosmic-looked-over", "/?show=3")


def cosmic_encounters(room):
    aliens = ("virus", "anti-matter", "human", "macron", "philanthropist", "vacuum", "observer", "deuce")
    game = Crowded(room, 8, aliens, depth="encounters", face_down=True, boxes=["incursion"])
    room.correct(kind="catch-up", offense=0, colonies=[4, 2, 0, 4, 1, 3, 3, 0], homes=[5, 4, 5, 3, 2, 5, 5, 5])
    key = room.claim(1)
    yield Scene("cosmic-destiny")
    game.tell("destiny", "player:1")
    yield Scene("cosmic-ships")
    game.tell("launch", "ships:4")
    game.tell("defenders", "ships:2")
    game.tell("ally", "offense:4", 2)
    yield from (Scene("cosmic-alliance"), phone("cosmic-alliance", room.claim(4)))
    yield Scene("cosmic-ally", sheet="/cosmic/allies/2")
    for seat, answer in enumerate(("offense:1", "offense:2", "offense:3", "offense:4", "offense:2"), 3):
        game.tell("ally", answer, seat)
    game.tell("kicker", "times:3", 0)
    game.tell("encounter-card", "attack:40", 0)
    yield from everywhere(room, "cosmic-planning", key)
    game.tell("encounter-card", "attack:-7", 1)
    game.tell("reinforce", "offense:5", 2)
    yield from everywhere(room, "cosmic-reveal", key)
    yield from sheets("cosmic", **{name: f"/cosmic/sheets/{name}" for name in ("answers", "corrections")})
    yield from sheets("cosmic", card="/cosmic/sides/offense", reinforce="/cosmic/sides/defense/reinforcements")
    game.tell("resolve", "resolve")
    yield Scene("cosmic-asking")
    game.tell("power:vacuum", "suggested")
    yield from everywhere(room, "cosmic-result", room.claim(0))
    yield from sheets("cosmic", count_up="/cosmic/catch-up?set=1.homes.2", guide_aliens="/cosmic/guide?topic=aliens")

    game = Crowded(room, 5, ("deuce", "chosen", "human", "macron", "warpish"), depth="encounters")
    game.tell("destiny", "player:1")
    game.tell("launch", "ships:3")
    game.tell("ally", "offense:2", 2)
    game.tell("ally", "defense:1", 3)
    game.tell("kicker", "times:2", 0)
    game.reveal(4, 20)
    game.tell("reinforce", "defense:2", 1)
    yield from (Scene("cosmic-battle"), display(room, "cosmic-battle"))


def dealt(room, seats, seed, **options):
    """A deal that is the same in every run. It gives the keys of all seats but the first, which has no phone."""
    guest = room.table.snapshot.keyring.guest
    keys = [room.call("/join", {"name": name}, guest)["key"] for name in NAMES[1:seats]]
    with patch("secrets.randbits", return_value=seed):
        room.new_game(NAMES[:seats], "cosmic", **{"depth": "encounters", "deal_aliens": 2, **options})
    return [None, *keys]


def choose_alien(room, seat, key):
    prompt = next(prompt for prompt in room.state(key)["prompts"] if prompt["seat"] == seat)
    room.call("/api/answers", fresh(prompt=prompt["id"], choice=prompt["options"][0]["id"]), key)


def cosmic_set_up(room):
    keys = dealt(room, 5, 1)
    yield phone("deal-two", keys[1])
    for seat, key in enumerate(keys):
        choose_alien(room, seat, key)
    yield from (Scene("deal-revealed", moment=True), Scene("deal-checklist"))
    yield Scene("deal-first-player", sheet="/cosmic/first-player")

    every_box = list(BOXES)
    wordy = sorted(ALIENS_BY_ID, key=lambda name: -len(ALIENS_BY_ID[name].power) - 30 * len(name))
    keys = dealt(room, 8, 1, deal_aliens=3, boxes=every_box, hazards=True, banned=wordy[36:])
    choose_alien(room, 1, keys[1])
    yield from everywhere(room, "deal-choosing", keys[3])
    yield from (phone("deal-chosen", keys[1]), phone("deal-change", keys[1], "/cosmic/seats/1/hand"))
    yield Scene("deal-borrowed", sheet="/cosmic/seats/0/hand")
    for seat, key in enumerate(keys):
        choose_alien(room, seat, key)
    yield Scene("deal-revealed-phone", "/seat", key=keys[1], moment=True)
    yield display(room, "deal-revealed", moment=True)
    yield from everywhere(room, "deal-long-checklist", keys[1])
    yield from sheets("look-up", list="/cosmic/look-up?q=re", alien="/cosmic/look-up/alien-perfectionist-alt")

    game = Crowded(room, 4, depth="encounters", boxes=every_box, hazards=True)
    game.tell("destiny", "player:1")
    game.tell("hazard-warning", "warning")
    yield Scene("hazard-which", sheet="/cosmic/question?slot=hazard@0")
    game.tell("hazard", "entropy-beast")
    room.correct(kind="turn", offense=1)
    room.correct(kind="destiny-deck", value=1)
    game.tell("flare", "more", 1)
    game.tell("flare", "wild:virus", 1)
    yield from everywhere(room, "hazard-in-view", keys[1])
    room.start_from_home("cosmic", deal_aliens=2)
    yield from (Scene("home-deal", "/games", "/home/options"), Scene("home-bans", "/games", "/cosmic/bans"))


def display(room, name, **more):
    return Scene(f"{name}-display", "/display", key=room.table.snapshot.keyring.display, **more)


def any_other_game(room):
    yield display(room, "no-game")
    room.new_game(NAMES, "pad", title="The Quacks of Quedlinburg: Herb Witches")
    key = room.claim(1)
    for points in (9999, -120, 7, 31):
        room.correct(kind="points", seat=1, value=points)
        room.next()
    room.answer("pick", *"1234")
    yield from (Scene("pad"), phone("pad", key), display(room, "pad"))
    room.answer("pick", *[None] * 4, *"5677")
    yield from (Scene("pad-reveal", moment=True), display(room, "pad-reveal", moment=True))
    yield Scene("pad-reveal-phone", "/seat", key=key, moment=True)
    room.call("/api/answers", fresh(prompt=room.prompt("round", None)["id"], choice="finish"))
    yield from (Scene("pad-win", moment=True), Scene("pad-finished"))
    Game(room).start_deal()
    yield display(room, "clock")


def between_games(room):
    yield Scene("home-first")
    yield Scene("code", key="none")
    yield Scene("error", "/nowhere")
    yield Scene("history-empty", "/history")
    guest = room.table.snapshot.keyring.guest
    room.arrive(*NAMES[:5])
    key = room.call("/join", {"name": NAMES[1]}, guest)["key"]
    yield Scene("join", "/join", key=guest)
    yield phone("waiting", key)
    yield from sheets("home", new_player="/home/new-player", player="/home/player?name=Ann", race="/home/options")
    room.call("/home/choose", fresh(game="pad"))
    yield Scene("home-pad", sheet="/home/options")
    Crowded(room, 8)
    yield from (Scene("home-cosmic", "/games", "/home/options"), Scene("home-alien", "/games", "/cosmic/aliens/1"))
    yield Scene("end", sheet="/end")
    end(room, "awarded", winners=[1, 3])
    yield from (Scene("called-off"), Scene("called-off-moment", moment=True), display(room, "called-off"))
    room.new_game(NAMES[:6], depth="score", sets=SETS)
    room.correct(kind="add-cards", seat=1, cards=TABLEAU)
    for seat in (0, 2, 3, 4, 5):
        room.correct(kind="other", seat=seat, value=5 * seat)
    play(room, Random(1), lambda: room.table.snapshot.running_game.result, whim=0)
    room.arrive(NAMES[7])
    yield from (Scene("won"), phone("won", key), display(room, "won"), Scene("home-crowded", "/games"))
    yield from (Scene("result", "/history/2"), Scene("history-phone", "/history", key=key))
    room.new_game(NAMES[:4])
    play(room, Random(5), lambda: view(room).round == 3)
    end(room, "scored")
    yield Scene("result-chart", "/history/3")
    room.new_game(NAMES[2:4])
    room.new_game(NAMES[:6], depth="reveal", sets=SETS)
    yield Scene("home", "/games")
    yield Scene("home-shelf", "/games", "/home/shelf")
    yield Scene("home-confirming", "/games", "/home/shelf", tap=".shelved [data-confirm]")
    for path in ("/history", "/history/statistics", "/players", "/keeping", "/settings"):
        yield Scene(path.rpartition("/")[2], path)


def equipment(room):
    """The only part with keys and pods."""
    room.new_game(NAMES[:4])
    room.answer("start-world", "old-earth", "new-sparta", "alpha-centauri", "epsilon-eridani")
    room.plug_in("a1", seat=1)
    room.plug_in("b2")
    yield Scene("keys")
    yield Scene("lone-clock", "/cosmic/clock")
    yield Scene("menu-with-keys", sheet="/sheets/menu")
    yield Scene("self-test", "/devices", polls=("/devices/keys", ".keypad"))
    yield Scene("camera-off", "/camera")
    laid = row_of("old-earth", "gem-world")
    seen = (Sighting("old-earth", tuple(map(tuple, laid.corners(150, 250))), 0.9, False, b""),)
    room.cameras.camera.choose("pi")
    room.cameras.camera.picture = lambda: reports.Snapshot(laid.photo(), laid.size, seen, (reports.Problem.TOO_DARK,))
    areas.mark(room.table, "1", areas.Box(0.02, 0.1, 0.45, 0.6)).result()
    yield Scene("camera", "/camera", polls=("/camera/look", "#picture"))
    fill_gallery(room.folder.gallery("race"), ["old-earth", "gem-world", "alien-rosetta-stone-world"])
    gallery = Gallery(room.folder.gallery("race"))
    gallery.teach("old-earth", jpeg(draw_card("another")))
    gallery.forget("gem-world")
    yield Scene("gallery", "/gallery")
    yield Scene("gallery-card", "/gallery", "/gallery/cards/old-earth")
    yield Scene("gallery-rename", "/gallery", "/gallery/cards/old-earth/names?q=alien")


def room_for(part, folder):
    if part is equipment:
        return closing(Bench(folder, FakeClock(), may_shut_down=True))
    return closing(Room(folder, FakeClock()))


TOUR = (
    race,
    checking,
    lighter_race,
    expanded_race,
    face_down_and_in_doubt,
    cosmic,
    cosmic_encounters,
    cosmic_set_up,
    any_other_game,
    between_games,
    equipment,
)

"""A tableau as tiles, each of which says what its card is."""

from dataclasses import dataclass, replace

from companion.games.race.cards.catalogue import all_sets
from companion.games.race.cards.facts import Card, Good
from companion.games.race.pages.race_screen import RaceScreen
from companion.games.race.pages.turn_views import Tap
from companion.games.race.pages.view import CardView
from companion.games.race.rules.prompts import Kind
from companion.games.race.rules.turn import Topic
from companion.play.messages import Message, say
from companion.web.rendering.blocks import Button

# About what one line of a tile holds.
LETTERS_IN_A_LINE = 12
OFFERS = {Topic.SALE: "race.tile.or-sell", Topic.WINDFALL: "race.tile.or-fill"}
MARKS = {"sold": "race.tile.sell", "consumed": "race.tile.consume"}


@dataclass(frozen=True, slots=True)
class Tile:
    id: str
    # In one line or two.
    name: tuple[str, ...]
    # world, military or development
    type: str
    cost: int
    # None while a card that scores by a rule is not scored.
    vp: int | None
    by_rule: bool
    good: Good | None
    windfall: bool
    goods: int = 0
    # What the phase on the screen does with it, or "seen" for a card that only the camera has told of.
    fate: str | None = None
    # A word in place of its VP, for what happens to its good or what a tap would do.
    mark: Message | None = None
    warning: Message | None = None
    # Without one, a tap opens the card's sheet.
    tap: Button | None = None


@dataclass(frozen=True, slots=True)
class Tableau:
    seat: int
    tiles: tuple[Tile, ...]
    # How many cards end the game.
    slots: int
    # It stands in for cards that are still to be entered.
    question: Message | None


def tableau(race: RaceScreen, seat: int) -> Tableau:
    cards, own = all_sets(race.view.edition), race.view.seats[seat]
    tiles = [_placed(cards[card.id], card, scored=own.score is not None) for card in own.tableau]
    attacked = [each.takeover.world for each in race.view.takeovers if each.takeover.defender == seat]
    tiles = [replace(each, fate="attacked") if each.id in attacked else each for each in tiles]
    if entering := race.prompt(Kind.TABLEAU, seat):
        tiles += (replace(tile(cards[offer.sighting.card]), fate="seen") for offer in race.screen.proposals(seat))
    return Tableau(seat, tuple(tiles), own.ends_at, entering.text if entering and not tiles else None)


def tappable(race: RaceScreen, seat: int) -> Tableau:
    """A tap on a world may give another sale or windfall."""
    shown = race.shared(tableau, seat)
    taps = {held.id: held.tap for held in race.view.seats[seat].tableau if held.tap}
    return replace(shown, tiles=tuple(_offering(race, t, taps[t.id]) if t.id in taps else t for t in shown.tiles))


def _offering(race: RaceScreen, shown: Tile, tap: Tap) -> Tile:
    asked = race.state.find(tap.question)
    option = asked.question.listed(tap.choice) if asked else None
    if asked is None or option is None:
        return shown
    return replace(shown, mark=say(OFFERS[tap.topic]), tap=race.decide(asked.slot, option))


def tile(card: Card) -> Tile:
    kind = "military" if card.military else "world" if card.world else "development"
    vp = None if card.bonuses else card.vp
    return Tile(card.id, _lines(card.name), kind, card.cost, vp, bool(card.bonuses), card.good, card.windfall)


def _placed(card: Card, held: CardView, *, scored: bool) -> Tile:
    mark = say(MARKS[held.fate]) if held.has_good and held.fate in MARKS else None
    vp = held.vp if scored or not card.bonuses else None
    return replace(tile(card), vp=vp, goods=held.goods, fate=held.fate, mark=mark, warning=held.warning)


def _lines(name: str) -> tuple[str, ...]:
    """Broken where the longer line is shortest, so that a tile is as narrow as its name allows."""
    breaks = [(name[: at + 1].strip(), name[at + 1 :]) for at, letter in enumerate(name) if letter in " -"]
    if len(name) <= LETTERS_IN_A_LINE or not breaks:
        return (name,)
    return min(breaks, key=lambda lines: max(map(len, lines)))

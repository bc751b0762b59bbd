"""What a screen shows of cards that lie face down, and of their turning."""

from dataclasses import dataclass

from companion.games.race.pages.race_screen import RaceScreen
from companion.games.race.rules import face_down
from companion.games.race.rules.face_down import Turned
from companion.games.race.rules.record import Slot
from companion.play.messages import Message, say
from companion.web.rendering.regions import Region


@dataclass(frozen=True, slots=True)
class OwnCard:
    label: Message
    price: Message | None
    # The sheet that changes it.
    sheet: str


def laid_now(race: RaceScreen, seat: int) -> Slot | None:
    """Where the seat has a card, or a pass, face down in the open phase."""
    own = (laid.slot for laid in race.state.laid if laid.slot.seat == seat)
    return next((slot for slot in own if slot.phase == race.state.reached), None)


def own_card(race: RaceScreen, seat: int) -> Region | None:
    """For the seat's own phone, in the place of its buttons."""
    slot = laid_now(race, seat)
    if slot is None:
        return None
    # A correction may have left it no way to be placed, and then it is asked for again when it is turned.
    option = face_down.chosen(race.screen.running_game.state, slot)
    label, price = (option.label, option.detail) if option else (say("race.lane.no-longer-fits"), None)
    return Region(f"controls-{seat}", "race/regions/laid.html", OwnCard(label, price, f"/race/questions/{slot.key}"))


def turning(race: RaceScreen, turned: Turned) -> Region:
    rows = tuple((race.players[each.seat], each) for each in turned.cards)
    return Region("turned", "race/moments/turned.html", (turned.phase, rows))

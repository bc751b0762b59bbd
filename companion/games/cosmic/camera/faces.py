"""The cards as a camera knows them, and which of them the record has on the table."""

from companion.games.cosmic.rules import deck
from companion.games.cosmic.rules.card_kinds import Card
from companion.games.cosmic.rules.history import State
from companion.games.cosmic.rules.labels import card_id, card_name, signed, tell
from companion.play.messages import Message
from companion.play.protocol import Faces

# They suggest nothing, but once named they are not asked about again.
ARTIFACTS = ("card-zap", "cosmic-zap", "emotion-control", "force-field", "ionic-gas", "mobius-tubes", "plague", "quash")


def _encounter_face(card: Card) -> str:
    return f"attack-{card:02}" if isinstance(card, int) else card_id(card)


def _destiny_face(destiny: str) -> str:
    return f"destiny-special-{destiny}" if destiny in deck.SPECIALS else f"destiny-{destiny}"


def _names() -> dict[str, Message]:
    names = {_encounter_face(card): card_name(card) for card in deck.ENCOUNTER_CARDS}
    names |= {f"reinforcement-{n}": tell("face.reinforcement", value=signed(n)) for n in deck.REINFORCEMENTS}
    names |= {_destiny_face(colour): tell(f"face.{colour}") for colour in deck.COLOURS}
    names |= {
        _destiny_face(card): tell("face.destiny", card=tell(f"destiny.{card}")) for card in (deck.WILD, *deck.SPECIALS)
    }
    return names | {f"artifact-{card}": tell(f"face.{card}") for card in ARTIFACTS}


def _face_up(state: State, seat: int | None) -> list[str]:
    encounter = state.position.encounter
    if seat is None:
        return [_destiny_face(encounter.destiny)] if encounter.destiny else []
    cards = [_encounter_face(card) for side, card in encounter.cards.items() if encounter.main(side) == seat]
    return cards + [f"reinforcement-{bonus.value}" for bonus in encounter.bonuses if bonus.seat == seat]


FACES = Faces(_names, _face_up, middle=True, period=lambda state: state.position.encounter.number)

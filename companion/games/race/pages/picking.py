"""The action cards on a screen: a phone's own, and every seat's on the tablet."""

from dataclasses import dataclass

from companion.games.race.pages.race_screen import Control, RaceScreen
from companion.games.race.rules import forecast
from companion.games.race.rules.actions import Action
from companion.games.race.rules.prompts import Kind
from companion.play.messages import Message, player, say
from companion.play.protocol import Option, Prompt
from companion.web.rendering import blocks
from companion.web.rendering.blocks import Button, Player

ACTIONS = tuple(Action)


@dataclass(frozen=True, slots=True)
class ActionCard:
    action: Action
    # The option that a tap on it chooses, by the action that was tapped before. "" stands for none.
    choices: dict[str, str]
    hint: Message | None = None
    detail: Message | None = None


@dataclass(frozen=True, slots=True)
class Picker:
    player: Player
    prompt: str
    round: int
    cards: tuple[ActionCard, ...]
    two: bool
    # Where it is not the usual one.
    question: Message | None
    picked: bool
    # Asked before a pick is replaced.
    warning: Message | None
    # It leads to the picks that need the prestige card.
    special: Control | None


def is_plain(option: Option) -> bool:
    """It takes a tap for each action, as it takes a key for each, and no prestige card."""
    return bool(option.keys) and not option.shift


def picker(race: RaceScreen, seat: int, prompt: Prompt) -> Picker:
    choices: dict[Action, dict[str, str]] = {}
    for option in filter(is_plain, prompt.options):
        first, *second = (ACTIONS[key] for key in option.keys)
        choices.setdefault(first, {})[second[0] if second else ""] = option.id
        for action in second:
            choices.setdefault(action, {})[first] = option.id
    cards = tuple(
        ActionCard(action, choices[action], *(forecast.hint(race.state, seat, action) if race.on_a_phone else ()))
        for action in Action
        if action in choices
    )
    own, special = race.view.seats[seat], None
    if not all(map(is_plain, prompt.options)):
        sheet, look = f"/race/seats/{seat}/prestige?round={race.view.round}", "prestige-card"
        special = Control(
            say("race.control.special"), sheet=sheet, look=f"{look} quiet" if own.prestige_card_spent else look
        )
    two = any("" not in card.choices for card in cards)
    prompt_id, number = race.screen.id(prompt), race.view.round + 1
    question = prompt.text if seat == race.view.picks_last else None
    return Picker(
        race.players[seat], prompt_id, number, cards, two, question, own.picked, replacing(race, seat), special
    )


def replacing(race: RaceScreen, seat: int) -> Message | None:
    """The tablet takes a player's own secret pick away only after asking."""
    own = race.view.seats[seat]
    secret = own.picked and not own.picked_by_table and not race.on_a_phone
    return say("race.control.replace-pick", player=player(seat)) if secret else None


def turned_over(race: RaceScreen) -> Control | None:
    """One button for the picks that the camera sees lying face up."""
    picks_seen = (each for each in race.screen.turned_over if each[0].kind == Kind.ACTION)
    seen = [(prompt, prompt.option(found.choice), found.sighting) for prompt, found in picks_seen]
    answers = [blocks.answer(race.screen, prompt, option) for prompt, option, _ in seen if option]
    if not answers:
        return None
    bodies = tuple(answer.body for answer in answers if not isinstance(answer.body, tuple))
    label, picks = say("race.control.accept-picks"), say("race.list", items=tuple(answer.label for answer in answers))
    replaced = (replacing(race, prompt.seat) for prompt, *_ in seen if prompt.seat is not None)
    sends = Button(label, "/api/answers", bodies, next(filter(None, replaced), None))
    return Control(label, sends, look="primary", id="seen-picks", detail=picks, seen=tuple(each for *_, each in seen))

"""What each seat's keys mean now, from the open prompts. It holds nothing secret: options are public."""

from collections.abc import Collection
from dataclasses import dataclass

from companion.devices.buttons.console import cap_label
from companion.devices.buttons.presses import needs_holding, okayed, prompt_for, shifts
from companion.play.messages import Message, say
from companion.table.running_game import RunningGame
from hardware.keys import OK, POD_COLUMNS, Key


@dataclass(frozen=True, slots=True)
class Meaning:
    # What is printed on the key.
    cap: Message
    label: Message
    hold: bool = False


@dataclass(frozen=True, slots=True)
class Row:
    """Seats whose keys all mean the same."""

    seats: tuple[int, ...]
    meanings: tuple[Meaning, ...]


def legend(running: RunningGame, keys: Collection[Key]) -> list[Row]:
    seats = range(len(running.record.players))
    by_seat = []
    for seat in seats:
        found = [_of(running, seat, column) for column in POD_COLUMNS if Key(seat, column) in keys]
        if len(found) > 1 and Key(seat, OK) not in keys and (hint := shifts(running, seat)):
            found.append(Meaning(say("keys.any-two"), hint, hold=True))
        by_seat.append(tuple(meaning for meaning in found if meaning))
    return [
        Row(tuple(other for other in seats if by_seat[other] == meanings), meanings)
        for seat, meanings in enumerate(by_seat)
        if meanings and meanings not in by_seat[:seat]
    ]


def _of(running: RunningGame, seat: int, column: int) -> Meaning | None:
    if column == OK:
        for prompt_id, choice in okayed(running, seat).items():
            prompt = running.asked[prompt_id]
            option = prompt.option(choice)
            return Meaning(cap_label(OK), option.label if option and not prompt.routine else say("keys.as-shown"))
        hint = shifts(running, seat)
        return Meaning(cap_label(OK), hint, hold=True) if hint else None
    found = prompt_for(running, seat, column)
    if found is None:
        return None
    keyed = (option for option in found[1].keyed if column in option.keys)
    option = min(keyed, key=lambda option: (option.shift, len(option.keys)))
    # An option of two keys is labelled with a clause for each.
    parts = option.label.args.get("parts")
    part = parts[option.keys.index(column)] if isinstance(parts, tuple) and len(parts) == len(option.keys) else None
    return Meaning(cap_label(column), part if isinstance(part, Message) else option.label, needs_holding(option))

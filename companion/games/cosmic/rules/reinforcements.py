"""Adding a card from the hand to a side's total."""

from companion.games.cosmic.rules import hands, subjects
from companion.games.cosmic.rules.asks import Choice, do
from companion.games.cosmic.rules.encounter import Bonus
from companion.games.cosmic.rules.labels import side_name, signed, tell
from companion.games.cosmic.rules.position import Position
from companion.games.cosmic.rules.sides import Side
from companion.play.messages import Message


def choice(seat: int, side: Side, value: int, warning: Message | None = None) -> Choice:
    def play(p: Position) -> Position:
        return hands.spend(p, seat).with_bonus(Bonus(side, value, seat, p.encounter.move))

    label, subject = tell("reinforce", value=signed(value), side=side_name(side)), subjects.Reinforcement(side, value)
    return Choice(f"{side}:{value}", label, play, warning, subject=subject, if_cancelled=do(hands.spend, seat))

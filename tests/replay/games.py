"""Plays a reference game of Race by answering prompts. It knows how options are spelt, and no rules."""

from itertools import groupby

from companion.games.race.game import RACE
from companion.games.race.rules import ending
from companion.games.race.rules.actions import Action
from companion.games.race.rules.scoring import score_of
from companion.play.protocol import Answer, Source

FIGURES = {
    "explore": lambda outcome: {"draw": outcome.draw, "keep": outcome.keep},
    "develop": lambda outcome: {"draw_before": outcome.draw_before, "pay": outcome.pay, "draw_after": outcome.draw},
    "settle": lambda outcome: {"pay": outcome.pay, "draw_after": outcome.draw},
    "consume": lambda outcome: {"draw": outcome.draw, "vp": outcome.vp},
    "produce": lambda outcome: {"produced": list(outcome.produced), "draw": outcome.draw},
}


def pick_id(actions):
    return "+".join(sorted(actions, key=list(Action).index))


def choices(decision):
    """A seat's decision in one phase, as a function from a prompt to the option that says so."""
    steps = decision.get("steps", [])
    plan = [
        choice
        for step in steps
        if "goods" in step
        for choice in (f"use:{step['card']}", *(f"good:{world}" for world in step["goods"]))
    ]

    def choose(kind, offered):
        match kind:
            case "develop":
                return decision["card"] or "none"
            case "settle" if decision["card"]:
                way = "+".join([decision["how"].replace("_", "-"), *decision["discard"]])
                return next(choice for choice in (f"{decision['card']}:{way}", decision["card"]) if choice in offered)
            case "settle":
                return "none"
            case "sale":
                return decision["trade"]
            case "consume":
                return "build"
            case "plan-step":
                # Forced choices are never asked.
                while (choice := plan.pop(0)) not in offered:
                    pass
                return choice
            case "gamble":
                return "won" if any(step.get("won") for step in steps) else "lost"
            case "discard":
                return str(sum(step.get("cards", 0) for step in steps))
            case "windfall":
                wanted = set(decision["windfalls"] or ["none"])
                return next(choice for choice in offered if set(choice.split(",")) == wanted)

    return choose


class Replay:
    def __init__(self, record):
        options = {"edition": record.get("edition", 1), "advanced": record.get("advanced", False)}
        self.state = RACE.start(record["players"], options)
        self.warnings = []

    def answer(self, prompt, choice):
        if warning := prompt.option(choice).warning:
            self.warnings.append(warning)
        self.state = RACE.apply(self.state, Answer(prompt.key, choice, Source.SEAT))

    def required(self):
        return [prompt for prompt in RACE.prompts(self.state) if prompt.required]

    def deal(self, start):
        for prompt in self.required():
            self.answer(prompt, start["players"][prompt.seat]["tableau"][0])
        return self._state(self.state.empires)

    def play(self, stated):
        for prompt in self.required():
            self.answer(prompt, pick_id(stated["actions"][prompt.seat]))
        for index, phase in enumerate(stated["phases"]):
            seats = [choices(decision) for decision in phase["decision"]]
            while self.state.reached == index:
                # A seat's first question stays open while the others answer theirs.
                for seat, asked in groupby(self.required(), lambda prompt: prompt.seat):
                    prompt = next(asked)
                    self.answer(prompt, seats[seat](prompt.kind, [option.id for option in prompt.options]))
        played = self.state.current
        self.warnings += [outcome.warning for phase in played.phases for outcome in phase.outcomes if outcome.warning]
        return {
            "phases": [
                {
                    "phase": phase.phase.value,
                    "expected": [FIGURES[phase.phase](outcome) for outcome in phase.outcomes],
                    "after": self._state([outcome.empire for outcome in phase.outcomes]),
                }
                for phase in played.phases
            ],
            "hand_limit_discards": list(played.over_limit),
            "after": self._state(self.state.empires),
        }

    def finish(self):
        while (waiting := self.required()) and waiting[0].suggested:
            self.answer(waiting[0], waiting[0].suggested)
        result, empires = RACE.result(self.state), self.state.empires
        return {
            "reasons": ending.reasons(self.state, empires),
            "winners": list(result.winners) if result else [],
            "players": [
                {
                    "chips": score.chips,
                    "card_vp": score.card_vp,
                    "bonuses": {bonus.card.id: bonus.vp for bonus in score.bonuses},
                    "total": score.total,
                    "tiebreak": entry.tiebreak,
                }
                for entry, score in zip(self.state.entries, self.state.scores, strict=True)
            ],
        }

    def _state(self, empires):
        return {
            "pool": ending.pool(self.state, empires),
            "players": [
                {
                    "tableau": list(empire.tableau),
                    "goods": list(empire.goods),
                    "chips": empire.chips,
                    "hand": empire.hand,
                    "military": empire.military,
                    "score": score_of(empire).total,
                }
                for empire in empires
            ],
        }


def replay(record):
    game = Replay(record)
    game.deal(record["start"])
    for stated in record["rounds"]:
        game.play(stated)
    return {"end": game.finish()}

"""Plays a reference game of Race by answering prompts. It knows how options are spelt, and no rules."""

from companion.games.race.game import RACE
from companion.games.race.rules import ending, prompts, upkeep
from companion.games.race.rules.actions import FIVE_PHASES
from companion.games.race.rules.scoring import score_of
from companion.play.protocol import Answer, Source
from tests.replay.decisions import Decision, pick_id

# The figures that a record always has, and those that it has unless they are 0 or empty.
FIGURES = {
    "search": ({"draw": "draw"}, ()),
    "explore": ({"draw": "draw", "keep": "keep"}, ("mix",)),
    "develop": ({"draw_before": "draw_before", "pay": "pay", "draw_after": "draw"}, ("discard", "save")),
    "settle": ({"pay": "pay", "draw_after": "draw"}, ("discard", "save")),
    "consume": ({"draw": "draw", "vp": "vp"}, ()),
    "produce": ({"produced": "produced", "draw": "draw"}, ("take_saved",)),
}


def figures(phase, turn, outcome):
    always, sometimes = FIGURES[phase]
    found = {name: getattr(outcome, field) for name, field in always.items()}
    if "produced" in found:
        found["produced"] = list(found["produced"])
    more = {name: getattr(outcome, name) for name in sometimes}
    more |= {"prestige": outcome.empire.prestige - turn.empire.prestige, "takeovers": takeovers(outcome)}
    return found | {name: value for name, value in more.items() if value}


def takeovers(outcome):
    return [
        {"world": each.world, "result": each.result.value}
        | ({} if each.attack is None else {"attack": each.attack, "defense": each.defense})
        for each in outcome.takeovers
    ]


def options_of(record):
    options = {"edition": record.get("edition", 1), "advanced": record.get("advanced", False)}
    if record.get("set", "base") != "base":
        options |= {"expansions": True, "sets": [record["set"]], "takeovers": record.get("takeovers", False)}
    return options | ({"goals": record["goals"]} if record.get("goals") else {})


def choices(decision):
    """For a base game on a screen: a function from a prompt's kind and ids to the one that was chosen."""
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
    """Each step gives what the record has for it, in the record's shape."""

    def __init__(self, record, **options):
        self.state = RACE.start(record["players"], options_of(record) | options)
        self.goals = record.get("goals", [])
        self.warnings = []

    def answer(self, prompt, choice, source=Source.SEAT, **more):
        option = prompt.option(choice)
        assert option, f"{prompt.key} does not take {choice}"
        if option.warning:
            self.warnings.append(option.warning)
        self.state = RACE.apply(self.state, Answer(prompt.key, choice, source, **more))

    def required(self):
        return [prompt for prompt in RACE.prompts(self.state) if prompt.required]

    def deal(self, start):
        for prompt in self.required():
            self.answer(prompt, start["players"][prompt.seat]["tableau"][0])
        state = self._state(self.state.empires)
        return {"after": state} if self.state.expanded else state

    def play(self, stated):
        before, found = self.state.current, {}
        if self.state.with_prestige:
            rewards = [{"vp": reward.vp, "draw": reward.cards} for reward in before.rewards]
            found["opening"] = {"expected": rewards, "after": self._state(before.following)}
        while self.state.round.number == before.round.number:
            prompt = self.required()[0]
            self.answer(prompt, pick_id(stated["actions"][prompt.seat], prompt))
        for index, phase in enumerate(stated["phases"]):
            seats = [Decision(decision) for decision in phase["decision"]]
            while self.state.reached == index:
                prompt = self.required()[0]
                self.answer(prompt, seats[prompt.seat].choice(prompt))
                self._defend_in_vain(index, seats)
        played = self.state.current
        self.warnings += [outcome.warning for phase in played.phases for outcome in phase.outcomes if outcome.warning]
        limit = {"hand_limit_discards": list(played.over_limit)}
        if any(played.salvaged):
            limit["salvaged"] = list(played.salvaged)
        found |= {"phases": list(map(self._phase, played.phases)), "after": self._state(played.stages[-1])}
        return found | ({"expected": limit} if self.state.expanded else limit)

    def _defend_in_vain(self, index, seats):
        """A defender who cannot hold is not asked, so what they spent all the same is entered as a changed answer."""
        for asked in self.state.current.phases[index].questions:
            if asked.slot.topic == "defense" and asked.question.given:
                prompt = prompts.question(asked)
                choice = seats[prompt.seat].choice(prompt)
                if prompt.option(choice).subject != asked.question.subject:
                    self.answer(prompt, choice)

    def _phase(self, phase):
        empires = tuple(outcome.empire for outcome in phase.outcomes)
        return {
            "phase": phase.phase.value,
            "expected": [figures(phase.phase, *seat) for seat in zip(phase.turns, phase.outcomes, strict=True)],
            "after": self._state(self.state.record.checked(empires) if phase.phase in FIVE_PHASES else empires),
        }

    def finish(self):
        """A game that was conceded has no ending."""
        while (waiting := self.required()) and waiting[0].suggested:
            self.answer(waiting[0], waiting[0].suggested)
        result = RACE.result(self.state)
        if result is None:
            return {}
        return {
            "reasons": ending.reasons(self.state, self.state.empires),
            "winners": list(result.winners),
            "players": list(map(self._result, self.state.entries, self.state.scores)),
        }

    def _result(self, entry, score):
        bonuses = {bonus.card.id: bonus.vp for bonus in score.bonuses}
        found = {"chips": score.chips, "card_vp": score.card_vp, "bonuses": bonuses}
        if self.goals:
            found["goals"] = dict(entry.goals)
        if self.state.with_prestige:
            found["prestige"] = score.prestige
        return found | {"total": score.total, "tiebreak": entry.tiebreak}

    def _state(self, empires):
        found = {"pool": ending.pool(self.state, empires), "players": list(map(self._player, empires))}
        if self.state.with_prestige:
            leader = upkeep.leader(empires)
            found |= {"leader": leader, "leader_draws": leader is not None and empires[leader].marked}
        return found

    def _player(self, empire):
        found = {
            "tableau": list(empire.tableau),
            "goods": list(empire.goods),
            "chips": empire.chips,
            "hand": empire.hand,
            "military": empire.military,
            "score": score_of(empire).total,
        }
        if self.goals:
            found["goals"] = [goal for goal in self.goals if goal in empire.goals]
        if self.state.with_prestige:
            found |= {"prestige": empire.prestige, "saved": empire.saved, "special_used": empire.spent}
        return found


def replay(record):
    game = Replay(record)
    start = game.deal(record["start"])
    rounds = [game.play(stated) for stated in record["rounds"]]
    return {"end": game.finish(), "start": start, "rounds": rounds}

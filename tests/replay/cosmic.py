"""Plays a Cosmic Encounter scenario by choosing listed options. A step is illegal if one is missing or warned of."""

from collections import Counter

from companion.games.cosmic.game import COSMIC
from companion.play.protocol import Answer, Correction, Source


class Illegal(Exception):
    pass


def replay(record):
    scenario = Scenario(record["setup"], record["steps"])
    for index, step in enumerate(record["steps"]):
        scenario.later = record["steps"][index + 1 :]
        try:
            getattr(scenario, "return_" if step["do"] == "return" else step["do"])(step)
        except Illegal:
            return {"expect": {"illegal_step": index}}
    if scenario.offers("next", "finish"):
        scenario.choose("next", None, "finish")
    return {"expect": scenario.outcome()}


def card(value):
    return value if isinstance(value, str) else f"attack:{value}"


def places(ships):
    """One option for each ship."""
    return [place if place == "gate" else f"planet:{place}" for place in Counter(ships).elements()]


class Scenario:
    def __init__(self, setup, steps):
        self.colours = setup["players"]
        self.later = steps
        aliens = [setup.get("aliens", {}).get(colour) for colour in self.colours]
        options = {"colours": self.colours, "aliens": aliens, "planets": setup.get("planets", 5)}
        self.state = COSMIC.start(len(self.colours), options)
        for colour, ships in setup.get("ships", {}).items():
            self.arrange(self.seat(colour), ships)
        for kind, counts in (("hand", setup.get("hands", {})), ("tokens", setup.get("tokens", {}))):
            for colour, n in counts.items():
                self.correct(kind=kind, seat=self.seat(colour), value=n)
        # The turn starts only now, with everything in its place.
        self.correct(kind="turn", offense=0)

    def arrange(self, seat, wanted):
        now = Counter(self.ships(seat))
        surplus, missing = now - Counter(wanted), Counter(wanted) - now
        for source, to in zip(surplus.elements(), missing.elements(), strict=True):
            self.correct(kind="ships", seat=seat, source=source, to=to)

    # The table's side: prompts in, answers out.

    @property
    def view(self):
        return COSMIC.view(self.state, None)

    def seat(self, colour):
        return self.colours.index(colour)

    def player(self, colour):
        return f"player:{self.seat(colour)}"

    def correct(self, **fields):
        self.state = COSMIC.apply(self.state, Correction(fields))

    def prompt(self, kind, seat=None, about=None):
        for prompt in COSMIC.prompts(self.state):
            if prompt.kind != kind or seat not in (None, prompt.seat):
                continue
            if about is None or prompt.subject.topic.victim == about:
                return prompt
        return None

    def offers(self, kind, choice, seat=None):
        prompt = self.prompt(kind, seat)
        return prompt is not None and prompt.option(choice) is not None

    def choose(self, kind, seat, *choices, about=None):
        for choice in choices:
            prompt = self.prompt(kind, seat, about)
            if prompt and not prompt.option(choice) and prompt.option("more"):
                self.state = COSMIC.apply(self.state, Answer(prompt.key, "more"))
                prompt = self.prompt(kind, seat, about)
            option = prompt and prompt.option(choice)
            if not option or option.warning:
                raise Illegal
            self.state = COSMIC.apply(self.state, Answer(prompt.key, choice))

    def finish(self, kind, seat):
        if self.prompt(kind, seat):
            self.choose(kind, seat, "done")

    def exactly(self, kind, seat, ships, about=None):
        """Pay a debt of ships in full: its prompt says how many are owed."""
        prompt = self.prompt(kind, seat, about)
        if prompt is None or prompt.subject.owed != len(ships):
            raise Illegal
        self.choose(kind, seat, *ships, about=about)

    # What has no step is declined.

    def end_turn(self):
        if self.prompt("next"):
            self.choose("next", None, "pass")

    def end_invitations(self):
        while prompt := self.prompt("invite"):
            self.choose("invite", prompt.seat, "done")

    # The steps.

    def new_hand(self, step):
        self.end_turn()
        self.end_invitations()
        self.choose("new-hand", self.seat(step["player"]), f"keep:{step['keep']}" if step.get("keep") else "draw")

    def regroup(self, step):
        seat = self.seat(step["player"])
        if self.prompt("next"):
            self.choose("next", None, "again" if seat == self.view.offense else "pass")
        if seat != self.view.offense:
            raise Illegal
        self.choose("begin", None, "regroup")

    def destiny(self, step):
        drawn = step["card"]
        self.choose("destiny", None, self.player(drawn) if drawn in self.colours else drawn.replace("_", "-"))
        if step.get("redraw") or step.get("resettle"):
            self.choose("defense", None, "redraw" if step.get("redraw") else "resettle")
        elif prompt := self.prompt("defense"):
            # With no defense named here, a power names it in a later step.
            named = step.get("defense") or self.colours[(prompt.seat + 1) % len(self.colours)]
            self.choose("defense", None, self.player(named))
        elif "defense" in step and self.seat(step["defense"]) != self.view.defense:
            raise Illegal

    def launch(self, step):
        self.choose("aim", None, f"planet:{step['planet']}")
        self.choose("launch", None, *places(step["from"]))
        self.finish("launch", None)

    def invite(self, step):
        self.choose("invite", self.seat(step["player"]), *map(self.player, step["players"]), "done")

    def ally(self, step):
        seat = self.seat(step["player"])
        self.end_invitations()
        self.choose("ally", seat, step["side"])
        self.choose("ally-ships", seat, *places(step["from"]))
        self.finish("ally-ships", seat)

    def no_encounter_card(self, step):
        self.end_invitations()
        self.choose("encounter-card", self.view.offense, "none")

    def reveal(self, step):
        self.end_invitations()
        self.choose("encounter-card", self.view.offense, card(step["offense"]))
        self.choose("encounter-card", self.view.defense, card(step["defense"]))

    def reinforce(self, step):
        self.choose("reinforce", self.seat(step["player"]), f"{step['side']}:{step['value']}")

    def artifact(self, step):
        seat, targets = self.seat(step["player"]), step.get("targets", [step["target"]] if "target" in step else [])
        self.choose("artifact", seat, f"{step['card']}:{self.seat(targets[0])}" if targets else step["card"])
        self.choose("force-field", seat, *map(self.player, targets[1:]))
        if step.get("discards") or self.prompt("discards"):
            self.choose("discards", None, f"cards:{step.get('discards', 0)}")

    def flare(self, step):
        self.choose("flare", self.seat(step["player"]), f"{step['effect']}:{step['alien']}")
        if "value" in step:
            self.correct(kind="total", side=step["side"], value=step["value"])

    def resolve(self, step):
        self.choose("resolve", None, "resolve")

    def deal(self, step):
        self.choose("deal", None, "agree", "agree")
        colonies = {self.seat(colour): colony for colour, colony in step.get("colonies", {}).items()}
        terms = [f"colony:{seat}:{colony['planet']}" for seat, colony in colonies.items()]
        for term, counts in (("give", step.get("gives", {})), ("free", step.get("frees", {}))):
            terms += [f"{term}:{self.seat(colour)}" for colour in Counter(counts).elements()]
        self.choose("terms", None, *terms, "done")
        for seat, colony in colonies.items():
            self.choose("settle", seat, *places(colony["from"]), "done")

    def no_deal(self, step):
        if not (prompt := self.prompt("deal")):
            raise Illegal
        self.state = COSMIC.apply(self.state, Answer(prompt.key, prompt.timer.choice, Source.CLOCK))

    def lose(self, step):
        if ships := places(step["from"]):
            self.exactly("lose", None, ships, about=self.seat(step["player"]))
        elif self.prompt("lose", about=self.seat(step["player"])):
            raise Illegal

    def return_(self, step):
        seat, ships = self.seat(step["player"]), places(step["to"])
        if not self.prompt("return", seat) and len(ships) == 1:
            self.choose("regroup", seat, *ships)
        elif self.returns_again(step["player"]) or not (ships or self.prompt("return", seat)):
            self.choose("return", seat, *ships)
        else:
            self.exactly("return", seat, ships)

    def returns_again(self, colour):
        """The rules ask once for all of a player's homeless ships, where a scenario may place them in two steps."""
        for step in self.later:
            if step["do"] not in ("lose", "return", "rewards", "power"):
                return False
            if step["do"] == "return" and step["player"] == colour:
                return True
        return False

    def rewards(self, step):
        seat = self.seat(step["player"])
        self.choose("rewards", seat, *places(step["to"]))
        if step["cards"] or self.prompt("rewards", seat):
            prompt = self.prompt("rewards", seat)
            if not prompt or prompt.subject.owed != step["cards"]:
                raise Illegal
            self.choose("rewards", seat, f"cards:{step['cards']}")

    def power(self, step):
        seat = self.seat(step["player"])
        aliens = [alien.id for alien in self.view.players[seat].aliens]
        if not aliens:
            raise Illegal
        alien = aliens[0] if "alien" in step else aliens[-1]
        kind = f"power:{alien}"
        if alien == "hate":
            self.end_turn()
        if not self.prompt(kind):
            self.end_invitations()
        self.choose(kind, None, *self.power_choices(alien, step))
        if (
            alien == "vacuum"
            and (prompt := self.prompt(kind))
            and (prompt.drafting or not any(step["losses"].values()))
        ):
            self.choose(kind, None, "done")
        if alien == "mutant" and self.prompt(kind):
            raise Illegal

    def power_choices(self, alien, step):
        match step:
            case {"matched": matched}:
                return [*map(self.player, matched), "done"]
            case {"target": target, "accepted": accepted}:
                return [self.player(target), step.get("take", "card") if accepted else "refused"]
            case {"target": target}:
                return [self.player(target)]
            case {"planet": planet, "value": value}:
                return [f"planet:{planet}", card(value)]
            case {"side": side, "value": value}:
                return [f"{side}:{value}"]
            case {"choice": choice} | {"take": choice}:
                return [choice]
            case {"deck": n, "take_from": takes}:
                return [*map(self.player, Counter(takes).elements()), *["deck"] * n]
            case {"losses": losses}:
                return list(map(self.player, Counter(losses).elements()))
            case {"from": ships}:
                return [*places(ships), "done"]
            case {"values": values}:
                return list(map(card, values))
            case {"lied": lied}:
                return ["lie" if lied else "truth"]
            case {"cancel": True}:
                return ["cancel"]
        for field in ("ships", "withdraw", "cards", "alien"):
            if field in step:
                return [f"{field}:{step[field]}"]
        for field in ("replace", "add"):
            if step.get(field) is not None:
                return [f"{field}:{card(step[field])}"]
        return ["neither" if alien == "chosen" else "use"]

    # What is on the table in the end.

    def ships(self, seat):
        players = self.view.players
        found = {
            planet.id: ships.n
            for owner in players
            for planet in owner.planets
            for ships in planet.ships
            if ships.seat == seat
        }
        elsewhere = {
            place: getattr(players[seat], place) for place in ("gate", "beside", "returning", "warp", "removed")
        }
        return found | {place: n for place, n in elsewhere.items() if n}

    def outcome(self):
        view = self.view
        last = view.last
        return {
            "ships": {seated.colour: self.ships(seated.seat) for seated in view.players},
            "hands": {seated.colour: seated.hand for seated in view.players},
            "colonies": {seated.colour: seated.colonies for seated in view.players},
            "powers_active": [seated.colour for seated in view.players if seated.aliens and not seated.aliens[0].lost],
            "outcome": last and last.outcome.value,
            "totals": {side.value: total for side, total in last.totals.items()} if last and last.totals else None,
            "winners": [self.colours[seat] for seat in view.winners],
        }

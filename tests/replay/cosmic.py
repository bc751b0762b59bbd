"""Plays a Cosmic Encounter scenario by choosing listed options. A step is illegal if one is missing or warned of."""

from collections import Counter

from companion.games.cosmic.aliens import ALIENS
from companion.games.cosmic.game import COSMIC
from companion.games.cosmic.rules import powers
from companion.games.cosmic.rules.alien import Timing
from companion.play.protocol import Answer, Correction, Source
from tests.replay.cosmic_options import BECOMING, DECLINING, card, kicker, places, power_options
from tests.replay.cosmic_set_up import set_up, unheld


class Illegal(Exception):
    pass


def replay(record):
    scenario = Scenario(record["setup"], record["steps"])
    steps = list(enumerate(record["steps"]))
    while steps:
        index, step = steps.pop(1 if len(steps) > 1 and scenario.waits_for(steps[0][1], steps[1][1]) else 0)
        scenario.later = [later for _, later in steps]
        try:
            getattr(scenario, "return_" if step["do"] == "return" else step["do"])(step)
        except Illegal:
            return {"expect": {"illegal_step": index}}
    if scenario.offers("next", "finish"):
        scenario.choose("next", None, "finish")
    return {"expect": scenario.outcome()}


class Scenario:
    def __init__(self, setup, steps):
        self.colours = setup["players"]
        self.later = steps
        self.state = set_up(setup, steps)
        self.unheld = unheld(setup, self.state.position)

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

    def prompt(self, kind, seat=None, about=None, offering=None):
        found = [
            prompt
            for prompt in COSMIC.prompts(self.state)
            if prompt.kind == kind and seat in (None, prompt.seat) and about in (None, prompt.subject.topic.victim)
        ]
        return next((prompt for prompt in found if prompt.option(offering)), found[0] if found else None)

    def offers(self, kind, choice, seat=None):
        prompt = self.prompt(kind, seat)
        return prompt is not None and prompt.option(choice) is not None

    def choose(self, kind, seat, *choices, about=None):
        for choice in choices:
            prompt = self.prompt(kind, seat, about, choice)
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

    def waits_for(self, step, following):
        """Players are listed in any order, but the regroup ship is asked for once the others have settled up."""
        if step["do"] != "return" or following["do"] not in ("lose", "return") or following["player"] == step["player"]:
            return False
        seat = self.seat(step["player"])
        regrouping = self.view.stage == "regroup" and seat == self.view.offense
        return regrouping and not self.prompt("regroup") and not self.prompt("return", seat)

    # What has no step is declined.

    def end_turn(self):
        if self.prompt("next"):
            self.choose("next", None, "pass")

    def end_invitations(self):
        while prompt := self.prompt("invite"):
            self.choose("invite", prompt.seat, "done")

    def decline_powers(self):
        for alien, choice in DECLINING.items():
            if (prompt := self.prompt(f"power:{alien}", offering=choice)) and prompt.required and prompt.option(choice):
                self.choose(prompt.kind, None, choice)

    # The steps.

    def new_hand(self, step):
        self.end_turn()
        if self.offers("power:laser", "new-hand") and self.seat(step["player"]) == self.view.defense:
            self.choose("power:laser", None, "new-hand")
            return
        self.end_invitations()
        self.choose("new-hand", self.seat(step["player"]), f"keep:{step['keep']}" if step.get("keep") else "draw")

    def regroup(self, step):
        seat = self.seat(step["player"])
        if self.prompt("next"):
            self.choose("next", None, "again" if self.offers("next", "again", seat) else "pass")
        if seat != self.view.offense:
            raise Illegal
        self.choose("begin", None, "regroup")

    def destiny(self, step):
        if step["card"] == "invasion":
            self.invasion(step)
        else:
            self.draw_destiny(step)
        if step.get("hazard"):
            self.choose("hazard-warning", None, "warning")

    def invasion(self, step):
        """It is redrawn while the Invader's power is off."""
        if not self.prompt("destiny") or bool(step.get("redraw")) == bool(self.prompt("power:invader")):
            raise Illegal
        if step.get("redraw"):
            return
        own = "defense" in step and not self.offers("power:invader", "invasion")
        self.choose("power:invader", None, self.player(step["defense"]) if own else "invasion")

    def draw_destiny(self, step):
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
        if self.prompt("power:lunatic", seat) and step["side"] != self.view.players[seat].side:
            self.choose("power:lunatic", seat, *places(step["from"]) or ["done"])
            self.finish("power:lunatic", seat)
            return
        self.choose("ally", seat, step["side"])
        self.choose("ally-ships", seat, *places(step["from"]))
        self.finish("ally-ships", seat)

    def no_encounter_card(self, step):
        self.end_invitations()
        self.decline_powers()
        self.choose("encounter-card", self.view.offense, "none")

    def reveal(self, step):
        self.end_invitations()
        self.decline_powers()
        seats = {"offense": self.view.offense, "defense": self.view.defense}
        for side, laid in step.get("kickers", {}).items():
            self.choose("kicker", seats[side], kicker(laid))
        for side, seat in seats.items():
            self.choose("encounter-card", seat, card(step[side], self.seat))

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
        self.decline_powers()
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

    def settle(self, step):
        seat, planet, ships = self.seat(step["player"]), step["planet"], places(step["from"])
        before = self.ships(seat).get(planet, 0)
        self.choose("found", seat, f"planet:{planet}")
        if self.prompt("settle", seat):
            self.choose("settle", seat, *ships)
            self.finish("settle", seat)
        elif self.ships(seat).get(planet, 0) != before + len(ships):
            raise Illegal

    def lose(self, step):
        if not self.prompt("lose", about=self.seat(step["player"])):
            self.end_invitations()
        if ships := places(step["from"]):
            self.exactly("lose", None, ships, about=self.seat(step["player"]))
        elif self.prompt("lose", about=self.seat(step["player"])):
            raise Illegal

    def return_(self, step):
        seat, ships = self.seat(step["player"]), places(step["to"])
        if not self.prompt("return", seat):
            self.give_up_colony(seat, step["to"])
        if not self.prompt("return", seat) and ships:
            self.choose("regroup", seat, ships.pop(0))
        if self.returns_again(step["player"]) or not (ships or self.prompt("return", seat)):
            self.choose("return", seat, *ships)
        else:
            self.exactly("return", seat, ships)

    def give_up_colony(self, seat, to):
        """A scenario says only where the ships go, so the colony is the one that has that many."""
        prompt = self.prompt("power:sniveler", seat)
        for option in prompt.options if prompt and prompt.required else ():
            if option.subject.planet not in to and self.ships(seat)[option.subject.planet] == sum(to.values()):
                self.choose(prompt.kind, seat, option.id)
                return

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
        held = {me.id for me in powers.in_play(self.state.position) if me.seat == seat}
        own, lent = self.state.position.players[seat].aliens, self.state.position.encounter.lent
        aliens = [alien for alien in (*own, *lent) if alien in held]
        if not aliens:
            raise Illegal
        alien = next((one for one in reversed(aliens) if (one in BECOMING) == ("alien" in step)), aliens[0])
        if alien == "maven" and isinstance(step["card"], dict) and "variable" in step["card"]:
            step = {**step, "card": step["card"]["variable"][bool(self.state.position.encounter.hazard_warnings)]}
        # A table may enter such a power once the cards are up, but a scenario is in the order of play.
        if self.view.stage == "reveal" and ALIENS[alien].moments[:1] == (Timing.BEFORE_REVEAL,):
            raise Illegal
        kind = f"power:{alien}"
        if alien in ("hate", "bandit"):
            self.end_turn()
        if not self.prompt(kind):
            self.end_invitations()
        if "replace" in step and self.offers(kind, step.get("side")):
            self.choose(kind, None, step["side"])
        self.choose(kind, None, *power_options(alien, step, self.seat, self.view.players[seat].side))
        self.complete_power(alien, step, self.prompt(kind))

    def complete_power(self, alien, step, prompt):
        """What a step's one line leaves to further taps. `prompt` is the power's own, if it is still open."""
        match alien:
            case "vacuum" if prompt and (prompt.drafting or not any(step["losses"].values())):
                self.choose(prompt.kind, None, "done")
            case "sloth" if prompt:
                self.choose(prompt.kind, None, "done")
            case "mutant" | "bully" if prompt:
                raise Illegal
            case "horde" if prompt and prompt.required and [later["do"] for later in self.later[:1]] != ["power"]:
                raise Illegal
            case "disease":
                self.settle(step)
            case "bandit":
                while asked := self.prompt("discards"):
                    n = step.get("discards", {}).get(self.colours[asked.seat], 0)
                    self.choose("discards", asked.seat, f"cards:{n}")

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
            place: getattr(players[seat], place) for place in ("gate", "beside", "returning", "warp", "removed", "held")
        }
        elsewhere["removed"] -= self.unheld[seat]
        elsewhere["held"] += self.unheld[seat]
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

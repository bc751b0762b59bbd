"""Seeded players who know only the API. Each call gives their next request, from the state that the table sees.

They stay away from what release d96b6a3 got wrong, so that its recordings hold only results that are to be kept.
"""

from random import Random

# These move no game on, or end one before its time.
RARE = {"fewer", "clear", "cancel", "redraw", "retract", "dispute", "play-on", "walk-away", "finish", "as-seen", "none"}


def post(path, by=None, /, **body):
    return {"path": f"/api/{path}", "body": body, **({} if by is None else {"seat": by})}


class Players:
    # How often they make a correction, take up an optional prompt, and leave the suggestion.
    meddling, curiosity, whim = 0.1, 0.12, 0.4

    def __init__(self, seed, phones):
        self.dice, self.phones = Random(seed), phones
        self.last, self.corrections_made = {}, seed

    def __call__(self, state):
        self.state, self.view, self.prompts = state, state["view"], state["prompts"]
        self.seats = range(len(state["players"]))
        self.seat = self.dice.choice(self.seats)
        self.last = self.rewind() or self.slip() or self.special() or self.correct() or self.next() or self.answer()
        return self.last

    def chance(self, odds):
        return self.dice.random() < odds

    def key_of(self, seat):
        return seat if seat in self.phones and self.chance(0.6) else None

    def rewind(self):
        if self.state["redo"] and self.chance(0.6):
            return post("redo", revision=self.state["revision"])
        if self.chance(0.35 if self.last.get("path") == "/api/undo" else 0.025) and self.may_undo():
            return post("undo", self.undoer(), revision=self.state["revision"])
        return None

    def may_undo(self):
        return True

    def undoer(self):
        return self.last.get("seat")

    def slip(self):
        """A doubled tap, a late undo, an option that is not there, or a phone that answers for someone else."""
        if self.last.get("path") != "/api/answers" or not self.chance(0.02):
            return None
        name = self.dice.choice(self.state["required"])
        slips = [
            post("answers", self.last.get("seat"), choice=self.last["body"]["choice"]),
            post("undo", revision=self.state["revision"] - 1),
            post("answers", prompt=name, choice="no-such-thing"),
            *(post("answers", seat, prompt=name, choice=self.choose(self.prompts[name])) for seat in self.phones[:1]),
        ]
        return self.dice.choice(slips)

    def special(self):
        return None

    def correct(self):
        if not self.chance(self.meddling) or not (possible := self.corrections()):
            return None
        # In turn, so that a few games have every kind.
        self.corrections_made += 1
        fields = possible[self.corrections_made % len(possible)]
        return fields and post("corrections", self.corrector(fields), **fields)

    def corrector(self, fields):
        return self.key_of(fields.get("seat"))

    def open_prompts(self):
        return self.prompts

    def next(self):
        answers = {
            name: prompt["suggested"]
            for name, prompt in self.open_prompts().items()
            if prompt["required"] and prompt["suggested"] and not prompt["secret"] and prompt["remaining_ms"] is None
        }
        return post("next", answers=answers) if answers and self.chance(0.3) else None

    def answer(self):
        prompts = self.open_prompts()
        name = self.dice.choices(list(prompts), [self.urge(prompt) for prompt in prompts.values()])[0]
        return post("answers", self.key_of(prompts[name]["seat"]), prompt=name, choice=self.choose(prompts[name]))

    def urge(self, prompt):
        return 1 if prompt["required"] else self.curiosity / len(self.seats)

    def choose(self, prompt):
        if prompt["suggested"] and not self.chance(self.whim):
            return prompt["suggested"]
        options = list(prompt["options"].values())
        return self.dice.choices(options, [self.odds(prompt, option) for option in options])[0]["id"]

    def odds(self, prompt, option):
        return (0.01 if option["warning"] else 1) * (0.15 if option["id"] in RARE else 1)


class RacePlayers(Players):
    def __init__(self, seed, phones):
        super().__init__(seed, phones)
        self.repicked_in = None

    def answer(self):
        request = super().answer()
        prompt = self.prompts[request["body"]["prompt"]]
        if prompt["secret"] and self.view["seats"][prompt["seat"]]["picked"]:
            self.repicked_in = self.view["round"]
        return request

    def may_undo(self):
        # The release did not tell a phone that its changed pick had been undone.
        return self.repicked_in is None or self.view["round"] > self.repicked_in + 1


class FullRacePlayers(RacePlayers):
    SPARE = ("gem-world", "public-works", "comet-zone", "mining-league", "space-marines", "galactic-resort")
    # With these the release chose the way to place a world afresh after a change.
    WAYS = frozenset({"colony-ship", "new-military-tactics", "contact-specialist"})

    def __init__(self, seed, phones):
        super().__init__(seed, phones)
        self.unchangeable = set()

    def special(self):
        for seat in self.view["seats"]:
            if self.WAYS & {*(card["id"] for card in seat["tableau"]), *(turn["placed"] for turn in seat["turns"])}:
                self.unchangeable.add(seat["seat"])

    def choose(self, prompt):
        self.whim = {"develop": 0.9, "settle": 0.9, "consume": 0.6}.get(prompt["kind"], 0.3)
        return super().choose(prompt)

    def odds(self, prompt, option):
        liked = option["id"] in ("build", "settle", "produce", "consume-x2", "gambling-world") or ":" in option["id"]
        return super().odds(prompt, option) * (3 if liked else 1)

    def corrections(self):
        dice, seat, own = self.dice, self.seat, self.view["seats"][self.seat]
        placed = {turn["placed"] for each in self.view["seats"] for turn in each["turns"]}
        held = {card["id"] for each in self.view["seats"] for card in each["tableau"]} | placed
        spare = [card for card in self.SPARE if card not in held]
        older = [card["id"] for card in own["tableau"][1:] if card["id"] not in placed]
        worlds = [card for card in own["tableau"] if card["kind"]]
        chips = {"kind": "chips", "seat": seat, "value": max(0, own["chips"] + dice.randint(-2, 4))}
        hand = {"kind": "hand", "seat": seat, "value": dice.randint(3, 12)}
        good = worlds and {"kind": "good", "seat": seat, "card": dice.choice(worlds)["id"], "good": self.chance(0.8)}
        card = spare and dice.choice(spare)
        return [
            chips,
            self.change(),
            hand,
            good,
            self.change(),
            card and {"kind": "add-card", "seat": seat, "card": card, "good": card == "gem-world"},
            {"kind": "catch-up", "seat": seat, "corrections": [hand, *([good] if good else [])]},
            self.change(),
            older and {"kind": "remove-card", "seat": seat, "card": dice.choice(older)},
            {"kind": "catch-up", "phase": dice.randint(1, 2)},
            self.change(),
            {"kind": "hide-scores", "hidden": not self.view["scores_hidden"]},
            {"kind": "catch-up", "corrections": [chips], "round": self.view["round"] + dice.randint(0, 1)},
        ]

    def change(self):
        own = self.view["seats"][self.seat]
        changes = [(card["tap"]["question"], card["tap"]["choice"]) for card in own["tableau"] if card["tap"]] * 3
        others = {"develop": ["none", "investment-credits", "drop-ships"], "settle": ["none", "spice-world"]}
        others |= {"consume": ["build"], "gamble": ["won", "lost"], "discard": ["0", "1"], "windfall": ["none"]}
        for question in (question for turn in own["turns"] for question in turn["questions"]):
            changes += [(question["key"], choice) for choice in others.get(question["topic"], [])]
        if not changes or self.seat in self.unchangeable:
            return None
        question, choice = self.dice.choice(changes)
        return {"kind": "change", "seat": self.seat, "question": question, "choice": choice}


class LightRacePlayers(RacePlayers):
    meddling = 0.25
    LISTS = (
        "Old Earth, Gem World",
        "galactic federation\nnew economy; SETI",
        "new-sparta, Rebel Base",
        "Gambling World",
    )

    def urge(self, prompt):
        if prompt["kind"] == "end":
            return 1 if self.view["round"] >= 4 else 0
        return 0.2 if prompt["kind"] == "chips" else super().urge(prompt)

    def choose(self, prompt):
        if prompt["kind"] == "tableau":
            cards = [card for card in prompt["options"] if card not in ("done", "as-seen")]
            if len(self.view["seats"][prompt["seat"]]["tableau"]) < 7:
                return self.dice.choice([card for card in cards if "orb" in card or self.chance(0.3)])
            return self.dice.choice(["done", "done", "as-seen"])
        return super().choose(prompt)

    def next(self):
        entered = all(len(seat["tableau"]) >= 4 for seat in self.view["seats"])
        return super().next() if entered or "pool-empty@table" in self.prompts else None

    def special(self):
        """The first player has two start worlds to choose from. A number may come as a correction."""
        first = self.view["seats"][0]
        if (
            "alien_artifacts" in self.view["sets"]
            and "tableau@0" in self.prompts
            and first["start_world"] != "new-sparta"
        ):
            if "new-sparta" in [card["id"] for card in first["tableau"]]:
                return post("corrections", kind="start-world", seat=0, card="new-sparta")
            return post("corrections", kind="add-cards", seat=0, cards="Old Earth, New Sparta")
        if first["done"] and (orbs := [each["card"] for each in first["counts"] if each["card"] and not each["value"]]):
            return post("corrections", kind="orb-tokens", seat=0, card=orbs[0], value=3)
        counts = [(own["seat"], each) for own in self.view["seats"] for each in own["counts"] if each["value"] is None]
        if not counts or not self.chance(0.15):
            return None
        seat, count = self.dice.choice(counts)
        card = {"card": count["card"]} if count["card"] else {}
        return post("corrections", kind=count["topic"], seat=seat, value=self.dice.randint(0, 40), **card)

    def corrections(self):
        dice, seat, view = self.dice, self.seat, self.view
        own = view["seats"][seat]
        cards = [card["id"] for card in own["tableau"]]
        chips = {"kind": "chips", "seat": seat, "value": dice.randint(0, 24)}
        hide = {"kind": "hide-scores", "hidden": not view["scores_hidden"]}
        if view["stage"] == "playing":
            return [
                chips,
                chips,
                {"kind": "pick", "seat": seat, "choice": dice.choice(["produce", "develop+settle"])},
                hide,
            ]
        starts = [card for card in cards if card in ("old-earth", "new-sparta")]
        return [
            {"kind": "add-cards", "seat": seat, "cards": dice.choice(self.LISTS)},
            {"kind": "other", "seat": seat, "value": dice.randint(-3, 9)},
            cards and {"kind": "remove-card", "seat": seat, "card": dice.choice(cards)},
            chips,
            starts and {"kind": "start-world", "seat": seat, "card": starts[-1]},
            {"kind": dice.choice(["prestige", "goods", "tiebreak"]), "seat": seat, "value": dice.randint(0, 6)},
            hide,
            {"kind": "sets", "sets": view["sets"] or ["gathering_storm"], "edition": dice.choice([1, 2])},
            self.chance(0.4) and {"kind": "play-on"},
        ]


class CosmicPlayers(Players):
    meddling, whim = 0.045, 0.35
    # The release worked out afresh which ships these answers meant, whenever the past changed.
    SHORTHAND = frozenset({"lose", "return", "rewards", "settle", "terms"})

    def __init__(self, seed, phones):
        super().__init__(seed, phones)
        self.changed = self.hurried = False
        self.played = set()

    def undoer(self):
        # A phone's undo used to pause the clock.
        return None

    def special(self):
        self.changed &= bool(self.view["answers"])
        timed = [prompt for prompt in self.prompts.values() if prompt["remaining_ms"] is not None]
        if timed and self.chance(0.7 if timed[0]["paused"] else 0.1):
            return post("clock", paused=not timed[0]["paused"])
        if timed and self.chance(0.3):
            return {"path": "wait", "body": {"seconds": self.dice.choice([3, 11, 11, 61])}}
        if self.view["depth"] == "light" or self.view["flare_to_enter"]:
            return None
        if self.state["revision"] > 110 + 5 * len(self.seats) and not self.view["answers"] and not self.hurried:
            return self.hurry()
        return self.change() if self.chance(0.05) else None

    def hurry(self):
        """Everyone is one colony from winning, which keeps the recording short."""
        systems, self.hurried = [each["planets"] for each in self.view["players"]], True
        ships = [
            {"seat": seat, "planet": planet["id"], "n": 1}
            for seat in self.seats
            for planet in [*systems[seat], *systems[seat - 1][1:]]
        ]
        return post("corrections", kind="catch-up", offense=self.view["offense"], ships=ships)

    def open_prompts(self):
        # The release's suggested rewards did not allow for the ships that were still to return.
        chores = {prompt["seat"] for prompt in self.prompts.values() if prompt["kind"] in ("return", "settle")}
        return {
            name: prompt
            for name, prompt in self.prompts.items()
            if not (prompt["kind"] == "rewards" and prompt["seat"] in chores)
        }

    def next(self):
        tempted = any(name.startswith("power:") for name in self.prompts) and self.chance(0.9)
        return None if tempted else super().next()

    def urge(self, prompt):
        if "fewer" in prompt["options"]:
            return 10
        if prompt["kind"].startswith("power:"):
            return 3
        # Those without aliens play their artifacts instead.
        if prompt["kind"] in ("artifact", "flare") and not any(each["aliens"] for each in self.view["players"][1:]):
            return 0.25 if prompt["kind"] == "artifact" else 0.04
        if self.view["revising"] or prompt["kind"] in ("invite", "ally-ships"):
            return 0.8
        odds = {"reinforce": 0.3, "zap": 0.03, "tally": 0.3, "flare": 0.015, "artifact": 0.05}
        return odds[prompt["kind"]] / len(self.seats) if prompt["kind"] in odds else super().urge(prompt)

    def choose(self, prompt):
        if prompt["kind"] == "artifact" and (new := sorted(set(prompt["options"]) - self.played - {"more", "fewer"})):
            self.played.add(choice := self.dice.choice(new))
            return choice
        if prompt["kind"] == "ally" and self.chance(0.6):
            return self.dice.choice(["offense", "defense", "offense:2", "defense:2", "defense:3", "decline"])
        if prompt["kind"] == "encounter-card" and self.chance(0.3) and "negotiate" in prompt["options"]:
            return "negotiate"
        return super().choose(prompt)

    def odds(self, prompt, option):
        liked = option["id"].startswith(("offense", "defense", "everyone", "agree", "card-zap", "colony"))
        return super().odds(prompt, option) * (2.5 if liked else 1)

    def corrections(self):
        dice, seat, view = self.dice, self.seat, self.view
        own, side = view["players"][seat], dice.choice(["offense", "defense"])
        total = {"kind": "total", "side": side, "value": dice.randint(-4, 9)}
        if view["flare_to_enter"]:
            # The release took any correction for the flare's doing.
            return []
        both = [
            {"kind": "tokens", "seat": seat, "value": dice.randrange(6)},
            {"kind": "power", "seat": seat, "switch": dice.choice(["auto", "on", "off"])},
            {"kind": "turn", "offense": seat},
        ]
        if view["depth"] == "light":
            colonies = [each["colonies"] for each in view["players"]]
            return [
                *both,
                {"kind": "colonies", "seat": seat, "value": dice.randrange(4)},
                {"kind": "catch-up", "offense": seat, "colonies": colonies[1:] + colonies[:1]},
                {"kind": "alien", "seat": seat, "alien": dice.choice(["ace", None])},
            ]
        planet = dice.choice([planet["id"] for each in view["players"] for planet in each["planets"]])
        home = dice.choice(own["planets"])["id"]
        garrisons = [{"seat": seat, "planet": home, "n": 1}, {"seat": seat, "planet": planet, "n": 2}]
        decided = view["stage"] == "reveal"
        reborn = own["aliens"] and own["aliens"][0]["id"] == "reincarnator"
        return [
            *both,
            {"kind": "ships", "seat": seat, "source": home, "to": dice.choice([planet, "warp", "removed"])},
            {"kind": "hand", "seat": seat, "value": dice.randrange(9)},
            {"kind": "hoard", "seat": seat, "value": dice.randrange(9)},
            {"kind": "ships", "seat": seat, "source": "warp", "to": planet, "n": 2},
            {"kind": "citadels", "planet": planet, "values": [8, 4]},
            {"kind": "catch-up", "offense": seat, "ships": garrisons},
            {"kind": "incarnation", "seat": seat, "alien": "warrior" if reborn else None},
            {"kind": "alien", "seat": seat, "alien": own["aliens"][0]["id"] if own["aliens"] else "ace"},
            *[total, {"kind": "outcome", "outcome": dice.choice([f"{side}_wins", "both_lose", "deal", None])}]
            * (5 * decided),
        ]

    def change(self):
        """Once an encounter: after a change to the alliances, the release lost track of the cards."""
        answers = self.view["answers"]
        others = {"encounter-card": ["attack:12", "negotiate"], "launch": ["ships:1"], "ally": ["decline", "defense:1"]}
        changeable = [answer for answer in answers if answer["kind"] in (*others, "invite", "reinforce")]
        if self.changed or not changeable or any(each["kind"].split(":")[0] in self.SHORTHAND for each in answers):
            return None
        answer, self.changed = self.dice.choice(changeable), True
        choice = self.dice.choice([None, *others.get(answer["kind"], [])])
        return post("corrections", kind="change", move=answer["move"], **({"choice": choice} if choice else {}))


def players_for(game, options, seed, phones):
    if game == "cosmic":
        return CosmicPlayers(seed, phones)
    return (FullRacePlayers if options.get("depth", "full") == "full" else LightRacePlayers)(seed, phones)

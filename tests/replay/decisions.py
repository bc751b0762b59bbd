"""What a reference game of Race says that a seat did, as the options that say the same."""

from collections import Counter

from companion.games.race.rules.actions import Action
from companion.games.race.rules.subjects import Use


def pick_id(actions, prompt=None):
    """The owner of Psi-Crystal World is first asked for one of its two actions alone."""
    order = ["search", *Action]
    ordered = sorted(actions, key=lambda action: order.index(action.removeprefix("prestige-")))
    whole = "+".join(ordered)
    return whole if prompt is None or prompt.option(whole) else ordered[0]


def spent(play, *, but=()):
    """The parts of an id for all that a play gave up."""
    cards = Counter(play.get("discard", ())) - Counter(but)
    goods = [f"{good['card']}={good['world']}" for good in play.get("goods", ())]
    hand = [f"hand={play['cards']}"] if play.get("cards") else []
    return [*cards.elements(), *hand, *goods, *["prestige"] * play.get("prestige", 0)]


class Decision:
    """One seat's, in one phase. It has a method for each kind of prompt."""

    def __init__(self, decision):
        self.told = decision
        self.steps = decision.get("steps", [])
        self.plays = [decision, *decision.get("then", ())]
        # The cards whose discards are not for VP, and those that each takeover gave up as it was declared.
        self.exchanged, self.declared = set(), {}
        self.defenses = list(decision.get("defenses", ()))

    def choice(self, prompt):
        return getattr(self, prompt.kind.replace("-", "_"))(prompt)

    def search(self, prompt):
        return "found" if self.told.get("card") else "failed"

    def explore(self, prompt):
        return str(self.told.get("cards", 0))

    def develop(self, prompt):
        card = self.told["card"]
        return _listed(prompt, f"{card}:{'+'.join(['pay', *spent(self.told)])}") if card else "none"

    def settle(self, prompt):
        play = self._play(prompt)
        if not play.get("card"):
            return "top-card" if play.get("by") else "none"
        takeover = play["how"] == "takeover"
        facts = [name for name in ("by", "replaces", *(("with", "from") if takeover else ())) if name in play]
        # A takeover's military is a question of its own.
        parts = self._aids(prompt, play) if takeover else spent(play, but=[play.get("by")])
        way = "+".join([play["how"].replace("_", "-"), *(f"{name}={play[name]}" for name in facts), *parts])
        return _listed(prompt, f"{play['card']}:{way}")

    def _play(self, prompt):
        return self.plays[prompt.subject.nth] if prompt.subject.nth < len(self.plays) else {}

    def _aids(self, prompt, play):
        """The cards that a listed takeover of this world gives up, beside the one whose power it uses."""
        ways = (option.subject for option in prompt.options)
        listed = {
            card for way in ways if (way.card, way.power) == (play["card"], play["with"]) for card in way.discards
        }
        self.declared[prompt.subject.nth] = declared = [card for card in play["discard"] if card in listed]
        return [card for card in declared if card != play["with"]]

    def attack(self, prompt):
        play = self._play(prompt)
        return "+".join(spent(play, but=self.declared[prompt.subject.nth])) or "none"

    def prevent(self, prompt):
        stopped = self.told.get("prevent")
        return f"{stopped['world']}:{stopped['attacker']}" if stopped else "none"

    def defense(self, prompt):
        attack = prompt.options[0].subject
        fitting = [
            each for each in self.defenses if (each["world"], each["attacker"]) == (attack.target, attack.attacker)
        ]
        return "+".join(spent(fitting[0])) if fitting else "none"

    def good(self, prompt):
        world = prompt.options[0].id
        if "windfalls" in self.told:
            return world if any(paid["world"] == world for paid in self.told.get("paid", ())) else "none"
        return world if self._play(prompt).get("good_for_card") else "none"

    def sale(self, prompt):
        return self.told["trade"]

    def consume(self, prompt):
        return "build"

    def plan_step(self, prompt):
        """The option that leads on to the plan that was played. Forced choices are never asked."""
        plan = [Use(step["card"], tuple(step["goods"])) for step in self.steps if step.get("goods")]
        ways = [option for option in prompt.options if option.subject.plan is not None]
        leading = [option for option in ways if _leads_to(option.subject.plan, plan)]
        return min(leading, key=lambda option: option.subject.done).id

    def kind(self, prompt):
        named = [self.told.get("kind"), *(step.get("kind") for step in self.steps)]
        return next(filter(None, named), prompt.suggested)

    def gamble(self, prompt):
        return "won" if any(step.get("won") for step in self.steps) else "lost"

    def ante(self, prompt):
        return self.gamble(prompt) if any("ante" in step for step in self.steps) else "skipped"

    def exchange(self, prompt):
        card = prompt.options[-1].id
        self.exchanged.add(card)
        return card if any(step["card"] == card and not step.get("goods") for step in self.steps) else "none"

    def discard(self, prompt):
        steps = (step for step in self.steps if step["card"] not in self.exchanged)
        return str(sum(step.get("cards", 0) for step in steps))

    def windfall(self, prompt):
        return ",".join(self.told["windfalls"]) or "none"

    def early_draw(self, prompt):
        card, paid = prompt.options[0].subject.drawer, self.told.get("paid", [])
        first = next((at for at, good in enumerate(paid) if card in good.get("drawn_first", ())), len(paid))
        later = {good["world"] for good in paid[first:]}
        return next((option.id for option in prompt.options if set(option.subject.left_out) == later), "none")


def _listed(prompt, choice):
    """The id under which this way is listed, if it is."""
    meant = prompt.option(choice)
    # Most often it is the likeliest way, which is found without pricing the whole deck.
    if meant and (likeliest := prompt.option(choice.partition(":")[0])) and likeliest.subject == meant.subject:
        return likeliest.id
    return next((option.id for option in prompt.options if meant and option.subject == meant.subject), choice)


def _leads_to(draft, plan):
    if not draft:
        return not plan
    *done, last = [(use.card, Counter(use.goods)) for use in draft]
    wanted = [(use.card, Counter(use.goods)) for use in plan[: len(draft)]]
    return len(wanted) == len(draft) and done == wanted[:-1] and last[0] == wanted[-1][0] and last[1] <= wanted[-1][1]

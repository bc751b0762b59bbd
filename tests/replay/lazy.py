"""A table that plays a reference game of Race, and enters only its picks, its cards and what is asked outright."""

from collections import Counter

from companion.games.race.cards.expansion_powers import Exchange
from companion.games.race.game import RACE
from companion.games.race.rules import counting
from companion.play.protocol import Answer, Source
from tests.replay.decisions import Decision, pick_id
from tests.replay.games import options_of

# What decides which cards lie in which tableau.
CARDS = ("develop", "settle", "attack", "prevent", "defense")


def decision_of(told, turn):
    """For questions that come in any order: the discards that paid for an exchange were not for VP."""
    decision = Decision(told)
    decision.exchanged = {card.id for card, _ in turn.empire.powers(Exchange)}
    return decision


def unsuggested(state):
    """The questions that are asked outright."""
    return [
        p
        for p in RACE.prompts(state)
        if p.required and p.suggested is None and p.kind not in ("start-world", "action", "plan-step")
    ]


def true_answer(record, state, prompt):
    after = record["rounds"][state.round.number - 1]["after"]
    if prompt.kind == counting.POOL:
        return "chips-left" if after["pool"] else "empty"
    if prompt.kind == counting.COUNT:
        return str(after["players"][prompt.seat][prompt.subject])
    slot = prompt.subject
    told = record["rounds"][slot.round - 1]["phases"][slot.phase]["decision"][slot.seat]
    return decision_of(told, state.find(slot.key).turn).choice(prompt)


class LazyTable:
    def __init__(self, record, *, ask_chips=True, also_asked=()):
        """`also_asked` are kinds of question that it answers every time, to measure what asking them would gain."""
        self.also_asked = also_asked
        self.record, self.state = record, RACE.start(record["players"], options_of(record) | {"ask_chips": ask_chips})
        # The questions that were asked outright, by kind.
        self.asked = Counter()
        self.missed_the_end, self.early_last_looks = False, 0
        # The rounds after which the real pool held fewer chips than the companion allowed for.
        self.beyond_doubt = []
        # The companion's chips as the last round ended, and at the last look.
        self.uncounted = self.at_last_look = None

    @property
    def real_chips(self):
        return [seat["chips"] for seat in self.record["rounds"][-1]["after"]["players"]]

    def play(self):
        for prompt in self._open("start-world"):
            self._answer(prompt, self.record["start"]["players"][prompt.seat]["tableau"][0])
        for number, played in enumerate(self.record["rounds"], 1):
            self._pick(number, played["actions"])
            for index, phase in enumerate(played["phases"]):
                if phase["phase"] in CARDS and any(told.get("card") or told.get("then") for told in phase["decision"]):
                    self._enter_cards(index, [Decision(told) for told in phase["decision"]])
        # They have not noticed that it is over, and pick as they did in the first round.
        if self.record["end"]:
            first = [
                [action.removeprefix("prestige-") for action in own] for own in self.record["rounds"][0]["actions"]
            ]
            self._pick(len(self.record["rounds"]) + 1, first)
        return self

    def _open(self, *kinds):
        return [prompt for prompt in RACE.prompts(self.state) if prompt.required and prompt.kind in kinds]

    def _answer(self, prompt, choice, **more):
        self.state = RACE.apply(self.state, Answer(prompt.key, choice, Source.TABLE, **more))

    def _chips(self):
        return [empire.chips for empire in self.state.current.stages[-1]]

    def _pick(self, number, actions):
        over = number > len(self.record["rounds"])
        if self.also_asked:
            self._go_to(len(self.state.current.phases))
        while self.state.round.number < number:
            if over and self.uncounted is None and self.state.ending and not self.state.unanswered():
                self.uncounted = self._chips()
            if self._answer_outright():
                continue
            if last_look := self._open("last-look"):
                if over:
                    self.at_last_look = self._chips()
                    return
                self.early_last_looks += 1
                self._answer(last_look[0], "play-on")
            elif overrun := self._open("overrun"):
                self._answer(overrun[0], "play-on")
            else:
                prompt = next(p for p in RACE.prompts(self.state) if p.kind == "action" and not p.answered)
                self._answer(prompt, pick_id(actions[prompt.seat], prompt))
        self._check_doubt(number - 1)
        self.missed_the_end = over
        if over:
            self.uncounted = [empire.chips for empire in self.state.record.played[-2].stages[-1]]

    def _check_doubt(self, number):
        if number:
            real = sum(seat["chips"] for seat in self.record["rounds"][number - 1]["after"]["players"])
            if real > sum(e.chips + e.doubt.chips.more for e in self.state.record.played[-2].stages[-1]):
                self.beyond_doubt.append(number)

    def _answer_outright(self):
        """One of the questions that have no suggestion, if any is open."""
        prompt = next(iter(unsuggested(self.state)), None)
        if prompt is None:
            return False
        self.asked[prompt.kind] += 1
        self._answer(prompt, true_answer(self.record, self.state, prompt))
        return True

    def _tell(self, prompt):
        """False if what was played needs a good that the companion believes is gone."""
        self.asked[prompt.kind] += 1
        before, choice = self.state, true_answer(self.record, self.state, prompt)
        if prompt.option(choice):
            self._answer(prompt, choice)
        try:
            while steps := self._open("plan-step"):
                self._answer(steps[0], true_answer(self.record, self.state, steps[0]))
        except ValueError:
            self.state = before
        return self.state is not before

    def _go_to(self, index):
        while self.state.reached < index:
            if not self._answer_outright():
                prompt = next(prompt for prompt in RACE.prompts(self.state) if prompt.routine and prompt.suggested)
                if prompt.kind not in self.also_asked or not self._tell(prompt):
                    self._answer(prompt, prompt.suggested, by_next=True)

    def _enter_cards(self, index, seats):
        self._go_to(index)
        while self.state.reached == index and (prompts := self._open(*CARDS)):
            prompt = prompts[0]
            choice = seats[prompt.seat].choice(prompt)
            # It may have been paid for with a good that the companion believes is gone.
            if prompt.option(choice) is None:
                card = choice.partition(":")[0]
                choice = card if prompt.option(card) else prompt.suggested
            self._answer(prompt, choice)

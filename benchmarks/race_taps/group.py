"""Players who play a reference game, and tell the companion whatever it would otherwise get wrong."""

from itertools import product
from random import Random

from benchmarks.race_taps.desk import together
from companion.games.race.game import RACE
from companion.games.race.rules import flow, prompts
from companion.games.race.rules.phases import consume
from companion.games.race.rules.phases.consuming import taken
from companion.games.race.rules.phases.plans import gains, is_whole, read
from companion.games.race.rules.subjects import Use
from companion.games.race.rules.turn import NONE, PLACEMENTS, Topic
from companion.play.protocol import Correction
from tests.replay.lazy import decision_of, true_answer, unsuggested


class Group:
    def __init__(self, desk, record, *, camera, every_next):
        self.desk, self.record, self.camera, self.every_next = desk, record, camera, every_next
        self._last_assumed = ()
        self.dice = Random(record["id"])
        placements = [
            (number, index, seat)
            for number, played in enumerate(record["rounds"], 1)
            for index, phase in enumerate(played["phases"])
            for seat, decision in enumerate(phase["decision"])
            if _is_plain(phase, decision)
        ]
        # Neither typed in nor seen by the camera until the next round has been revealed.
        self.forgotten = self.dice.choice([at for at in placements if at[0] < len(record["rounds"])])
        # Another card is put down first, entered, and undone.
        self.taken_back = self.dice.choice([at for at in placements if at[0] != self.forgotten[0]])

    def play(self):
        desk = self.desk
        start = self.record["start"]
        for seat, player in enumerate(start.get("after", start)["players"]):
            if self.camera:
                desk.see(seat, player["tableau"], player["goods"])
            else:
                desk.enter(self._asked(0, 0, seat, Topic.START_WORLD), player["tableau"][0], "start worlds")
        for number, played in enumerate(self.record["rounds"], 1):
            self._reveal(number, played["actions"])
            for index in range(len(played["phases"])):
                self._play_phase(number, index)
            for seat in desk.state.seats:
                if desk.proposals(seat) and (number, seat) != self.forgotten[::2]:
                    desk.settle_proposals(seat, "dismissing the camera", accept=False)
                right = number == self.forgotten[0] or self._agrees(desk.state, number, len(played["phases"]) - 1, seat)
                assert right, f"{self.record['id']}, round {number}, seat {seat}"
        while not desk.running_game.result:
            self._next("the end")

    def _next(self, why):
        """Unless something is asked outright, which comes first."""
        if not self._answer_outright():
            self.desk.next(why)

    def _answer_outright(self, seat=None):
        asked = [prompt for prompt in unsuggested(self.desk.state) if seat in (None, prompt.seat)]
        for prompt in asked[:1]:
            self.desk.answer_outright(prompt, true_answer(self.record, self.desk.state, prompt))
        return bool(asked)

    def _reveal(self, number, actions):
        desk, forgot = self.desk, number == self.forgotten[0] + 1
        # With a card missing, the companion may take the game to be over.
        if forgot and desk.state.ending:
            self._remember()
            forgot = False
        while desk.state.round.number < number:
            (desk.pick_on_keys if self.camera else desk.tap_picks_in)(actions)
            if forgot and (desk.state.round.number == number or desk.state.ending or unsuggested(desk.state)):
                self._remember()
                forgot = False
            if desk.state.round.number < number:
                self._next("forgotten card")
        # A wrong plan and a wrong discard can cancel out, until the discard has been asked outright.
        phases = range(len(self.record["rounds"][number - 2]["phases"]) if number > 1 else 0)
        for seat in desk.state.seats if phases else ():
            for index in () if self._agrees(desk.state, number - 1, phases[-1], seat) else phases:
                self._put_right(number - 1, index, seat)

    def _remember(self):
        number, first, seat = self.forgotten
        phases = self.record["rounds"][number - 1]["phases"]
        if self.camera:
            self._show(seat, phases[-1])
        # The camera has forgotten a card that was placed earlier in the round and given up for this one.
        for index in range(0 if self.camera else first, len(phases)):
            self._put_right(number, index, seat, "forgotten card")

    def _play_phase(self, number, index):
        phase = self._phase(number, index)
        if (number, index) == self.taken_back[:2]:
            self._take_back(phase)
        forgetful = self.forgotten[2] if (number, 0) <= self.forgotten[:2] <= (number, index) else None
        for seat in self.desk.state.seats if self.camera else ():
            hidden = self._phase(*self.forgotten[:2])["decision"][seat]["card"] if seat == forgetful else None
            self._show(seat, phase, hidden)
        # The camera forgets a card that is placed and given up within a round, so earlier phases may go wrong too.
        for earlier, seat in product(range(0 if self.camera else index, index + 1), self.desk.state.seats):
            if seat != forgetful:
                self._put_right(number, earlier, seat)
        # A defense can be told only after its attack.
        for seat in self.desk.state.seats if self.record.get("takeovers") and phase["phase"] == "settle" else ():
            if seat != forgetful:
                self._put_right(number, index, seat)
        if self.every_next:
            self._reach(number, index + 1)

    def _show(self, seat, phase, hidden=None):
        player = phase["after"]["players"][seat]
        self.desk.see(seat, [card for card in player["tableau"] if card != hidden], player["goods"])

    def _take_back(self, phase):
        number, index, seat = self.taken_back
        desk = self.desk
        self._reach(number, index, "take-back" if self.camera else "Next")
        asked = self._asked(number, index, seat, Topic(phase["phase"]))
        legal = (option.id for option in asked.question.options if not option.warning and ":" not in option.id)
        card = self.dice.choice([choice for choice in legal if choice != NONE])
        if self.camera:
            empire = asked.turn.empire.placing(asked.turn.empire.card(card))
            desk.see(seat, empire.tableau, empire.goods)
        if asked.slot.key in desk.running_game.advice.suggestions:
            desk.accept_seen(asked, "take-back")
        else:
            desk.enter(asked, card, "take-back")
        desk.undo("take-back")

    def _put_right(self, number, index, seat, why=None):
        desk, decision = self.desk, self._phase(number, index)["decision"][seat]
        at = number, index, seat
        if self._agrees(desk.state, number, index, seat):
            return
        offers = desk.proposals(seat)
        if offers and self._agrees(RACE.apply(desk.state, Correction(together(offers))), number, index, seat):
            desk.settle_proposals(seat, why or "accepting the camera", accept=True)
        heard = set()
        while not self._agrees(desk.state, number, index, seat):
            own = (a for a in self._assumed(desk.state).questions() if (a.slot.round, a.slot.phase, a.slot.seat) == at)
            if (expected := next((asked for asked in own if asked.slot not in heard), None)) is None:
                return
            heard.add(expected.slot)
            question, told = expected.question, decision_of(decision, expected.turn)
            choice = _choice(expected, told)
            if choice != question.choices.spell(question.subject):
                self._reach(number, index)
                self._tell(
                    expected, choice, told, why or ("placing" if question.topic in PLACEMENTS else question.topic)
                )

    def _tell(self, expected, choice, told, why):
        desk, slot = self.desk, expected.slot
        # While a question is asked outright, the lane offers nothing else.
        while self._answer_outright(slot.seat):
            pass
        asked = desk.state.find(slot.key)
        if asked and asked.question.given and asked.question.choice == choice:
            return
        # The question may rest on a sale that the camera has only suggested.
        sale = self._asked(slot.round, slot.phase, slot.seat, Topic.SALE)
        if slot.topic is not Topic.SALE and sale and (asked is None or asked.turn != expected.turn):
            seen = desk.running_game.advice.suggestions.get(sale.slot.key)
            if seen and seen.choice != sale.question.choice:
                desk.accept_seen(sale, why)
                asked = desk.state.find(slot.key)
        # Or it may arise only from a world, a plan or a windfall that the camera has suggested.
        for topic in (Topic.SETTLE, Topic.CONSUME, Topic.WINDFALL):
            earlier = self._asked(slot.round, slot.phase, slot.seat, topic)
            if asked is None and earlier and earlier.slot.key in desk.running_game.advice.suggestions:
                desk.accept_seen(earlier, why)
                asked = desk.state.find(slot.key)
        if asked is None:
            return
        desk.enter(asked, choice, why)
        while step := next((p for p in desk.running_game.asked.values() if p.kind == prompts.Kind.PLAN_STEP), None):
            desk.plan_step(step, told.choice(step), why)

    def _reach(self, number, index, why="Next"):
        while (self.desk.state.round.number, self.desk.state.reached) < (number, index):
            self._next(why)

    def _phase(self, number, index):
        return self.record["rounds"][number - 1]["phases"][index]

    def _asked(self, number, index, seat, topic, state=None):
        return (state or self.desk.state).find(f"{number}.{index}.{seat}.{topic}")

    def _assumed(self, state):
        """What the next picks would make of the game."""
        seen = {key: suggestion.choice for key, suggestion in self.desk.running_game.advice.suggestions.items()}
        if self._last_assumed[:2] != (state, seen):
            self._last_assumed = state, seen, flow.skip_to(state, None, seen)
        return self._last_assumed[2]

    def _agrees(self, state, number, index, seat):
        played = next(played for played in self._assumed(state).record.played if played.round.number == number)
        empire, real = played.phases[index].outcomes[seat].empire, self._phase(number, index)["after"]["players"][seat]
        held = {"tableau": list(empire.tableau), "goods": list(empire.goods), "chips": empire.chips}
        # People's games give no hand after a phase.
        return all(
            real.get(name, own) == own
            for name, own in (held | {"hand": empire.hand, "prestige": empire.prestige}).items()
        )


def _is_plain(phase, decision):
    """One card from the hand, in a phase with no takeover."""
    attacked = any(figures.get("takeovers") for figures in phase["expected"])
    return phase["phase"] in PLACEMENTS and decision.get("card") and not decision.get("then") and not attacked


def _choice(asked, told):
    """For a Consume plan, a listed one with the same result will do."""
    if asked.slot.topic is Topic.ATTACK:
        slot, settle = asked.slot, (q for q in asked.outcome.questions if q.topic is Topic.SETTLE)
        declared = next(question.subject for question in settle if question.nth == slot.nth)
        told.declared[slot.nth] = list(declared.discards)
    if asked.slot.topic is not Topic.CONSUME:
        choice = told.choice(prompts.question(asked))
        return asked.question.choices.spell(asked.question.choices.read(choice)) or asked.question.choice
    stock = consume.stock(asked.turn)
    real = [(step["card"], sorted(step["goods"])) for step in told.steps if step.get("goods")]
    for choice in (asked.question.choice, *(option.id for option in asked.question.options)):
        plan = None if choice == consume.BUILD else read(choice)
        if plan is not None and sorted((use.card, sorted(use.goods)) for use in plan) == sorted(real):
            return choice
        same = tuple(Use(card, tuple(goods)) for card, goods in real)
        if (
            plan is not None
            and is_whole(stock, same)
            and (taken(plan), gains(stock, plan)) == (taken(same), gains(stock, same))
        ):
            return choice
    return consume.BUILD

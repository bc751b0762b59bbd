"""Four players who play a reference game, and tell the companion whatever it would otherwise get wrong."""

from itertools import product
from random import Random

from benchmarks.race_taps.desk import together
from companion.games.race.game import RACE
from companion.games.race.rules import flow, prompts
from companion.games.race.rules.phases import consume
from companion.games.race.rules.phases.consuming import taken
from companion.games.race.rules.phases.plans import gains, read
from companion.games.race.rules.subjects import Use
from companion.games.race.rules.turn import NONE, PLACEMENTS, Topic
from companion.play.protocol import Correction
from tests.replay.games import choices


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
            if decision.get("card")
        ]
        # Neither typed in nor seen by the camera until the next round has been revealed.
        self.forgotten = self.dice.choice([at for at in placements if at[0] < len(record["rounds"])])
        # Another card is put down first, entered, and undone.
        self.taken_back = self.dice.choice([at for at in placements if at[0] != self.forgotten[0]])

    def play(self):
        desk = self.desk
        for seat, player in enumerate(self.record["start"]["players"]):
            if self.camera:
                desk.see(seat, player["tableau"], player["goods"])
            else:
                desk.enter(self._asked(0, 0, seat, Topic.START_WORLD), player["tableau"][0], "start worlds")
        for number, played in enumerate(self.record["rounds"], 1):
            self._reveal(number, [action for (action,) in played["actions"]])
            for index in range(len(played["phases"])):
                self._play_phase(number, index)
            for seat in desk.state.seats:
                if desk.proposals(seat) and (number, seat) != self.forgotten[::2]:
                    desk.settle_proposals(seat, "dismissing the camera", accept=False)
                right = number == self.forgotten[0] or self._agrees(desk.state, number, len(played["phases"]) - 1, seat)
                assert right, f"{self.record['id']}, round {number}, seat {seat}"
        while not desk.running_game.result:
            desk.next("the end")

    def _reveal(self, number, actions):
        desk, forgot = self.desk, number == self.forgotten[0] + 1
        # With a card missing, the companion may take the game to be over.
        if forgot and desk.state.ending:
            self._remember()
            desk.next("forgotten card")
            forgot = False
        (desk.pick_on_keys if self.camera else desk.tap_picks_in)(actions)
        if forgot:
            self._remember()
        if desk.state.round.number < number:
            desk.next("forgotten card")

    def _remember(self):
        number, first, seat = self.forgotten
        phases = self.record["rounds"][number - 1]["phases"]
        if self.camera:
            self._show(seat, phases[-1])
        for index in range(first, len(phases)):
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
        if self._agrees(desk.state, number, index, seat):
            return
        offers = desk.proposals(seat)
        if offers and self._agrees(RACE.apply(desk.state, Correction(together(offers))), number, index, seat):
            desk.settle_proposals(seat, why or "accepting the camera", accept=True)
        for topic in Topic:
            expected = self._asked(number, index, seat, topic, self._assumed(desk.state))
            if expected and not self._agrees(desk.state, number, index, seat):
                choice = _choice(expected, decision)
                if choice != expected.question.choice:
                    self._reach(number, index)
                    self._tell(expected, choice, decision, why or ("placing" if topic in PLACEMENTS else topic.value))

    def _tell(self, expected, choice, decision, why):
        desk, slot = self.desk, expected.slot
        asked = desk.state.find(slot.key)
        # The question may rest on a sale that the camera has only suggested.
        sale = self._asked(slot.round, slot.phase, slot.seat, Topic.SALE)
        if slot.topic is not Topic.SALE and sale and (asked is None or asked.turn != expected.turn):
            seen = desk.running_game.advice.suggestions.get(sale.slot.key)
            if seen and seen.choice != sale.question.choice:
                desk.accept_seen(sale, why)
                asked = desk.state.find(slot.key)
        desk.enter(asked, choice, why)
        choose = choices(decision)
        while step := next((p for p in desk.running_game.asked.values() if p.kind == prompts.Kind.PLAN_STEP), None):
            desk.plan_step(step, choose(step.kind, [option.id for option in step.options]), why)

    def _reach(self, number, index, why="Next"):
        while (self.desk.state.round.number, self.desk.state.reached) < (number, index):
            self.desk.next(why)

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
        held = (list(empire.tableau), list(empire.goods), empire.chips, empire.hand)
        return held == (real["tableau"], real["goods"], real["chips"], real["hand"])


def _choice(asked, decision):
    """For a Consume plan, a listed one with the same result will do."""
    offered = [option.id for option in asked.question.options]
    if asked.slot.topic is not Topic.CONSUME:
        return choices(decision)(asked.slot.topic, offered)
    stock = consume.stock(asked.turn)
    real = tuple(Use(step["card"], tuple(step["goods"])) for step in decision["steps"] if "goods" in step)
    alike = (
        choice
        for choice in (asked.question.choice, *offered)
        if choice != consume.BUILD
        and (taken(read(choice)), gains(stock, read(choice))) == (taken(real), gains(stock, real))
    )
    return next(alike, consume.BUILD)

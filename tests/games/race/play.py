"""Verbs for playing Race straight on the rules."""

from gettext import NullTranslations

from companion.games.race.game import RACE
from companion.games.race.pages import sentences as race
from companion.play.protocol import Answer, Correction, Source
from companion.web.rendering.sentences import table
from companion.web.rendering.wording import Wording

NAMES = ("Ann", "Bo", "Cyril", "Daiki", "Eva", "Fumi")
ANN, BO, CYRIL = 0, 1, 2
word = Wording(table.SENTENCES | race.SENTENCES, NullTranslations(), NAMES)


class Race:
    def __init__(self, *worlds, **options):
        worlds = worlds or ("old-earth", "new-sparta")
        self.state, self.moments = RACE.start(len(worlds), options), []
        self.answer("start-world", *worlds)

    @property
    def view(self):
        return RACE.view(self.state, None)

    def seat(self, seat):
        return self.view.seats[seat]

    def tableau(self, seat):
        return [card.id for card in self.seat(seat).tableau]

    def goods(self, seat):
        return [card.id for card in self.seat(seat).tableau if card.has_good]

    def turn(self, seat, phase):
        return [turn for turn in self.seat(seat).turns if turn.phase == phase][-1]

    def prompt(self, kind, seat):
        return next((p for p in RACE.prompts(self.state) if (p.kind, p.seat) == (kind, seat)), None)

    def required(self):
        return [(prompt.kind, prompt.seat) for prompt in RACE.prompts(self.state) if prompt.required]

    def choose(self, kind, seat, choice, **more):
        prompt = self.prompt(kind, seat)
        assert prompt.option(choice), f"{choice} is not offered"
        self.send(Answer(prompt.key, choice, Source.SEAT, **more))

    def send(self, command):
        before, self.state = self.state, RACE.apply(self.state, command)
        self.moments += RACE.describe(before, command, self.state).moments

    def told(self, kind):
        return [word(moment.full or moment.brief) for moment in self.moments if moment.kind == kind]

    def offered(self, kind, seat):
        return [option.id for option in self.prompt(kind, seat).options]

    def lines(self, seat, phase):
        return [word(line.text) for line in self.turn(seat, phase).lines]

    def answer(self, kind, *choices):
        for seat, choice in enumerate(choices):
            if choice is not None:
                self.choose(kind, seat, choice)

    def pick(self, *actions):
        self.answer("action", *actions)

    def next(self):
        for prompt in RACE.prompts(self.state):
            if prompt.routine and prompt.suggested:
                self.choose(prompt.kind, prompt.seat, prompt.suggested)

    def correct(self, kind, seat, **fields):
        self.send(
            Correction({"kind": kind, **({} if seat is None and kind != "catch-up" else {"seat": seat}), **fields})
        )

    def change(self, seat, topic, choice):
        key = [q.key for turn in self.seat(seat).turns for q in turn.questions if q.topic == topic][-1]
        self.correct("change", seat, question=key, choice=choice)

    def give(self, seat, *cards):
        """A card with a star holds a good."""
        for card in cards:
            self.correct("add-card", seat, card=card.rstrip("*"), good=card.endswith("*"))


def expanded(box, *worlds, **options):
    return Race(*worlds, expansions=True, sets=[box], **options)

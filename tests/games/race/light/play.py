"""Verbs for playing the lighter depths straight on the rules."""

from gettext import NullTranslations

from companion.games.race.game import RACE
from companion.games.race.pages import sentences as race
from companion.play.protocol import Answer, Correction, Source
from companion.web.rendering.sentences import table
from companion.web.rendering.wording import Wording

NAMES = ("Ann", "Bo", "Cyril", "Daiki", "Eva", "Fumi")
word = Wording(table.SENTENCES | race.SENTENCES, NullTranslations(), NAMES)


class Light:
    def __init__(self, depth, seats=2, **options):
        self.state = RACE.start(seats, {"depth": depth, **options})

    @property
    def view(self):
        return RACE.view(self.state, None)

    @property
    def result(self):
        return RACE.result(self.state)

    def prompt(self, kind, seat=None):
        return next(p for p in RACE.prompts(self.state) if (p.kind, p.seat) == (kind, seat))

    def awaited(self):
        return [(p.kind, p.seat) for p in RACE.prompts(self.state) if p.required]

    def give(self, command):
        before, self.state = self.state, RACE.apply(self.state, command)
        return RACE.describe(before, command, self.state)

    def answer(self, kind, choice, seat=None, **more):
        prompt = self.prompt(kind, seat)
        assert prompt.option(choice), choice
        return self.give(Answer(prompt.key, choice, Source.SEAT, **more))

    def pick(self, *choices):
        return [self.answer("action", choice, seat) for seat, choice in enumerate(choices)]

    def correct(self, kind, **fields):
        return self.give(Correction({"kind": kind, **fields}))

    def enter(self, *tableaus):
        for seat, cards in enumerate(tableaus):
            self.correct("add-cards", seat=seat, cards=cards)
            self.answer("tableau", "done", seat)
        return self

    def phases(self):
        return [
            (phase.phase, [(bonus.seat, word(bonus.text)) for bonus in phase.bonuses])
            for phase in self.view.phases
            if phase.runs
        ]

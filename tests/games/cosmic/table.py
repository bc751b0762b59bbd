"""A table to play at in tests. Players are called by their colours, and every message is put into words."""

from collections import Counter
from gettext import NullTranslations

from companion.games.cosmic.game import COSMIC
from companion.games.cosmic.pages import sentences as cosmic
from companion.games.cosmic.rules.deck import COLOURS
from companion.play.protocol import Answer, Correction, Source
from companion.web.rendering.wording import Wording

RED, BLUE, GREEN, YELLOW, PURPLE = range(5)
words = Wording({**cosmic.SENTENCES, "and": "{others} and {last}", "comma": ", "}, NullTranslations(), COLOURS)


class Table:
    def __init__(self, seats=3, options=None, **aliens):
        chosen = [aliens.get(colour) for colour in COLOURS[:seats]]
        self.state = COSMIC.start(seats, {"aliens": chosen, **(options or {})})
        self.log, self.moments = [], []

    @property
    def view(self):
        return COSMIC.view(self.state, None)

    @property
    def hands(self):
        return [player.hand for player in self.view.players]

    @property
    def warp(self):
        return [player.warp for player in self.view.players]

    @property
    def colonies(self):
        return [player.colonies for player in self.view.players]

    @property
    def totals(self):
        return [side.total for side in self.view.sides]

    def prompt(self, kind, seat=None):
        return next((p for p in COSMIC.prompts(self.state) if p.kind == kind and seat in (None, p.seat)), None)

    def offered(self, kind, seat=None):
        return [option.id for option in self.prompt(kind, seat).options]

    def warning(self, kind, choice, by=None):
        """None if the choice is in order. One that is folded away is looked for too."""
        if not self.prompt(kind, by).option(choice):
            self.tap(kind, "more", by=by)
        warning = self.prompt(kind, by).option(choice).warning
        return warning and warning.key.removeprefix("cosmic.warn.")

    def send(self, *commands):
        for command in commands:
            before, self.state = self.state, COSMIC.apply(self.state, command)
            step = COSMIC.describe(before, command, self.state)
            self.moments += step.moments
        self.log.append(words(step.text))

    def tap(self, kind, *choices, by=None):
        for choice in choices:
            prompt = self.prompt(kind, by)
            assert prompt.option(choice), [option.id for option in prompt.options]
            self.send(Answer(prompt.key, choice))

    def next(self):
        routine = [p for p in COSMIC.prompts(self.state) if p.routine and p.suggested and not p.drafting]
        self.send(*(Answer(prompt.key, prompt.suggested) for prompt in routine))

    def run_out(self, kind):
        prompt = self.prompt(kind)
        self.send(Answer(prompt.key, prompt.timer.choice, Source.CLOCK))

    def correct(self, kind, **fields):
        self.send(Correction({"kind": kind, **fields}))

    def correct_from(self, seat, kind, **fields):
        self.send(Correction({"kind": kind, "seat": seat, **fields}, Source.SEAT))

    def ships(self, seat):
        return Counter(self.state.position.players[seat].ships)

    def move(self, seat, source, to, n=1):
        self.correct("ships", seat=seat, source=source, to=to, n=n)

    def lose(self, seat, *planets):
        for planet in planets:
            self.move(seat, planet, "warp", self.state.position.players[seat].ships[planet])

    def answer(self, kind, seat=None):
        return next(answer.move for answer in self.view.answers if answer.kind == kind and seat in (None, answer.seat))

    def launch(self, ships=3, planet="blue1"):
        if self.prompt("regroup"):
            self.next()
        self.tap("destiny", f"player:{COLOURS.index(planet[:-1])}")
        self.tap("aim", f"planet:{planet}")
        self.tap("launch", f"ships:{ships}")

    def reveal(self, offense, defense):
        for seat, card in ((self.view.offense, offense), (self.view.defense, defense)):
            self.tap("encounter-card", card if isinstance(card, str) else f"attack:{card}", by=seat)

    def encounter(self, offense, defense, **launch):
        self.launch(**launch)
        self.reveal(offense, defense)
        self.tap("resolve", "resolve")

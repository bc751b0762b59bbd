"""The tablet, keys and camera of a real table. Each gesture is counted, carried out, and noted for the browser."""

from collections import Counter
from dataclasses import dataclass
from functools import cache
from io import BytesIO

from PIL import Image

from companion.games.race.cards.catalogue import all_sets
from companion.games.race.game import RACE
from companion.games.race.pages import controls, progress
from companion.games.race.rules import counting, prompts
from companion.games.race.rules.turn import PLACEMENTS, Topic
from companion.table.keys import TABLE, Role, Viewer
from companion.web.rendering.search import matching
from tests.games.race.play import NAMES, word
from tests.replay.decisions import pick_id
from tests.replay.games import options_of
from tests.web.photographs import Check
from vision.sighting import Sighting

# A player reads this many entries of a list of cards, two rows, and types rather than look further.
READ = 12
# How the touches for the questions that are asked outright are told from the rest.
OUTRIGHT = "outright: "


@dataclass(frozen=True)
class Event:
    """A tap on a selector, a letter, a pick on a seat's keys, or the cards that the camera reports for a seat."""

    kind: str
    what: object
    # The game's state afterwards.
    state: object


def start(room, record):
    room.new_game(NAMES[: record["players"]], **options_of(record), ask_chips=True)


def press(room, seat, action):
    asked = room.table.snapshot.running_game.asked
    prompt_id = next(key for key, prompt in asked.items() if (prompt.kind, prompt.seat) == (prompts.Kind.ACTION, seat))
    room.table.answer(Viewer(Role.SEAT, seat), None, prompt_id, action).result()


@cache
def _cutout():
    picture = BytesIO()
    Image.new("RGB", (5, 7), "grey").save(picture, "JPEG")
    return picture.getvalue()


def report(room, seat, tableau, goods):
    """What the recogniser gives for a still area: names, places and goods. A good covers part of its card."""
    ids = list(all_sets(2))
    found = [
        Sighting(card, ((x, 0), (x + 50, 0), (x + 50, 70), (x, 70)), 1, good, _cutout(), whole=not good)
        for card in tableau
        for x, good in [(100 * ids.index(card), card in goods)]
    ]
    room.cameras.in_view.see(room.table.snapshot.running_game.record.id, seat, found).result()


def together(offers):
    corrections = [offer.fields for offer in offers]
    return (
        corrections[0]
        if len(offers) == 1
        else {"kind": "catch-up", "seat": offers[0].sighting.seat, "corrections": corrections}
    )


class Desk:
    def __init__(self, room, record):
        self.room, self.table = room, room.table
        self.touches, self.script, self._reported = Counter(), [], {}
        start(room, record)

    @property
    def running_game(self):
        return self.table.snapshot.running_game

    @property
    def state(self):
        return self.running_game.state

    def _note(self, kind, what, why=None):
        self.script.append(Event(kind, what, self.state))
        if why:
            self.touches[why] += 1

    def tap(self, selector, why, command=None):
        if command:
            command.result()
        self._note("tap", selector, why)

    def see(self, seat, tableau, goods):
        """The camera reports an area only when it has changed."""
        if self._reported.get(seat) != (tableau, goods):
            self._reported[seat] = tableau, goods
            report(self.room, seat, tableau, goods)
            self._note("report", (seat, tableau, goods))

    def _picks(self, actions):
        """Each seat's, as it comes to be asked. The owner of Psi-Crystal World is asked last."""
        number = self.state.round.number
        while self.state.round.number == number:
            asked = (p for p in self.running_game.asked.values() if p.kind == prompts.Kind.ACTION and not p.answered)
            if (prompt := next(asked, None)) is None:
                return
            yield prompt, pick_id(actions[prompt.seat], prompt)

    def pick_on_keys(self, actions):
        for prompt, pick in self._picks(actions):
            press(self.room, prompt.seat, pick)
            self._note("press", (prompt.seat, pick))

    def tap_picks_in(self, actions):
        for nth, (prompt, pick) in enumerate(self._picks(actions)):
            if not nth:
                self.tap("#tap-picks", "opening the picks")
            picked = self._choose(prompt.seat, prompt.key, pick)
            self.tap(f'#sheet [data-seat="{prompt.seat}"] [data-action={pick}]', None, picked)

    def answer_outright(self, prompt, choice):
        """Each answer is a button of its own."""
        why, option = f"{OUTRIGHT}{prompt.kind}", prompt.option(choice)
        button = f'[id="{prompt.kind}-{prompt.seat}-{choice}"]'
        if prompt.kind == counting.POOL:
            button = f"#{choice}"
        elif prompt.kind == counting.COUNT:
            button = f'#seat-{prompt.seat} [data-topic=count]:has(span:text-is("{choice}"))'
        self.tap(self._overruling(button, option.warning, why), why, self._choose(prompt.seat, prompt.key, choice))

    def next(self, why="Next"):
        self.tap("#next", why, self.table.next(TABLE, None, self.running_game.suggestions(TABLE)))

    def undo(self, why):
        self.tap("#undo", why, self.table.undo(TABLE, None, self.running_game.bookmark.revision))

    def accept_seen(self, asked, why):
        seat, key = asked.slot.seat, asked.slot.key
        choice = self.running_game.advice.suggestions[key].choice
        self.tap(f"#accept-{seat}", why, self._choose(seat, key, choice))

    def proposals(self, seat):
        return [proposal for proposal in self.running_game.advice.proposals if proposal.sighting.seat == seat]

    def settle_proposals(self, seat, why, *, accept):
        """In the lane if that shows the one proposal, and else row by row in the check."""
        offers = self.proposals(seat)
        if f'id="check-{seat}"' in self.room.request("/").text:
            self._check(seat, offers, why, accept=accept)
        elif accept:
            button = self._overruling(f"#seat-{seat} [aria-label=Accept]", bool(offers[0].warning), why)
            self.tap(button, why, self.table.correct(TABLE, None, together(offers)))
        else:
            dismissed = self.table.dismiss(seat, [offers[0].sighting.card])
            self.tap(f"#seat-{seat} [aria-label=Dismiss]", why, dismissed)

    def _check(self, seat, offers, why, *, accept):
        self.tap(f"#check-{seat}", why)
        check = Check(self.room, f"/race/seats/{seat}/check")
        for offer in offers:
            key = next((key for key in (offer.fields.get("question"), offer.sighting.card) if key in check.rows), None)
            button = f"{'take' if accept else 'leave'}-{key}"
            if key and check.attribute(button, "aria-pressed") == "false":
                check.tap(button)
                self.tap(f'[id="{button}"]', why)
        button = self._overruling("#apply", bool(check.attribute("apply", "data-confirm")), why)
        check.apply()
        self.tap(button, why)

    def enter(self, asked, choice, why):
        """The shortest way to an answer: in the seat's box if its phase is on the screen, or else in its sheet."""
        seat, key, topic = asked.slot.seat, asked.slot.key, asked.slot.topic
        view = RACE.view(self.state, None)
        shown = [turn for turn in view.seats[seat].turns if turn.due][-1]
        in_box = view.stage in ("playing", "picking") and any(question.key == key for question in shown.questions)
        worlds = {(card.tap.question, card.tap.choice): card.id for card in view.seats[seat].tableau if card.tap}
        if topic is Topic.START_WORLD and controls.start_worlds_fit(len(self.state.seats), len(asked.question.options)):
            return self.tap(f"#start-{seat}-{choice}", why, self._choose(seat, key, choice))
        if (key, choice) in worlds:
            return self.tap(f"#seat-{seat} [data-card={worlds[key, choice]}]", why, self._choose(seat, key, choice))
        if in_box and (topic is not Topic.SALE or self._camera_speaks(shown)):
            button = f"#seat-{seat} .controls [data-topic={topic}]"
        else:
            self.tap(f"#seat-{seat} .seat-head", why)
            button, in_box = f'#sheet [data-turn^="{asked.slot.round}-"] [data-topic={topic}]', False
        alone = progress.stands_alone(asked) and topic not in PLACEMENTS
        at_a_touch = len(asked.question.options) <= (controls.BUTTONS_SHOWN if alone and in_box else 2)
        if at_a_touch and topic not in (*controls.LABELS, Topic.DISCARD, Topic.EXPLORE):
            self.tap(button, why, self._choose(seat, key, choice))
            return None if in_box else self.tap("#sheet .sheet-head [data-close]", why)
        self.tap(button, why)
        option, listed = prompts.question(asked).option(choice), [each.id for each in asked.question.options]
        if choice not in listed:
            # A rare way is offered once its card has been chosen in the likeliest way, and the list is opened again.
            self.touches[why] += 2
        if topic in PLACEMENTS and not controls.is_takeover(option):
            likeliest = choice if choice in listed else choice.partition(":")[0]
            self._search(asked.question.options, likeliest, "typing" if why == "placing" else why)
        warned = option.warning
        button = self._overruling(f'#sheet [id="option-{choice}"]', warned, why)
        return self.tap(button, why, self._choose(seat, key, choice))

    def plan_step(self, prompt, choice, why):
        step = f'#sheet [data-step] [id="option-{choice}"]'
        self.tap(step, why, self._choose(prompt.seat, prompt.key, choice))

    def _overruling(self, button, warning, why):
        """The button that finally gives an answer."""
        if warning:
            self.tap(button, why)
        return "#confirm [data-confirmed=yes]" if warning else button

    def _camera_speaks(self, turn):
        first_open = next((question.key for question in turn.questions if not question.answered), None)
        return first_open in self.running_game.advice.suggestions

    def _search(self, options, choice, why):
        """The name is typed from its beginning, with no thought for which letters would be quickest."""
        name, typed = next(word(option.label) for option in options if option.id == choice), ""
        while choice not in [option.id for option in matching(options, typed, word)[:READ]] and typed != name.lower():
            if not typed:
                self.tap("#sheet [data-search]", why)
            typed = name[: len(typed) + 1].lower()
            self._note("letter", typed[-1], why)

    def _choose(self, seat, key, choice):
        if prompt_id := self.running_game.bookmark.prompt_ids.get(key):
            return self.table.answer(TABLE, None, prompt_id, choice)
        return self.table.correct(TABLE, None, {"kind": "change", "seat": seat, "question": key, "choice": choice})

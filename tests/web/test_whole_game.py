"""A reference game for five, with goals, from Home to the result: on the tablet, two phones and the GPIO keys."""

from copy import copy
from dataclasses import replace

from playwright.sync_api import expect

from companion.games.race.rules.actions import Action
from companion.play.protocol import Source
from tests.replay import records
from tests.replay.decisions import Decision
from tests.replay.games import Replay
from tests.server import PHONE
from tests.web import home
from tests.web.waiting import follow, pause

NAMES = ["Ann", "Bo", "Cyril", "Daiki", "Eva"]
ON_PHONES, ON_KEYS, TAPPED_IN = (0, 1), (2, 3), 4
# Each moment is noted and sent away at once.
HURRY = """() => {
  window.seen = [];
  document.getElementById("moment").addEventListener("updated", ({ target }) => {
    seen.push(target.textContent.replace(/\\s+/g, " ").trim());
    document.dispatchEvent(new KeyboardEvent("keydown", { key: "Escape" }));
  });
}"""


class Evening:
    """The same game is played beside the server's, which says what is asked next at no cost."""

    def __init__(self, server, open_page, record):
        self.server, self.game = server, Replay(record, face_down=True, ask_chips=True)
        self.tablet = open_page(f"{server.url}/?key={server.key}", reduced_motion="reduce")
        home.start_game(server, self.tablet, NAMES, "race", "The Gathering Storm", "We draw the goals")
        self.tablet.get_by_label("Join by phone").click()
        link = self.tablet.get_attribute("#join-link", "href")
        self.tablet.keyboard.press("Escape")
        self.phones = [open_page(link, PHONE, reduced_motion="reduce") for _ in ON_PHONES]
        for name, phone in zip(NAMES, self.phones, strict=False):
            follow(phone.get_by_role("button", name=name))
        for page in (self.tablet, *self.phones):
            page.evaluate(HURRY)
        self.revision = server.state()["revision"]

    def screen(self, seat=None):
        """Once it has caught up."""
        page = self.phones[seat] if seat in ON_PHONES else self.tablet
        page.wait_for_selector(f'[data-revision="{self.revision}"]', state="attached")
        return page

    def step(self, page, selector):
        page.click(selector)
        self.revision += 1

    def name_goals(self, goals):
        self.tablet.click("#name-goals")
        for goal in goals:
            self.step(self.screen(), f"#option-{goal}")
        self.screen().click("#goals-done")

    def pick(self, actions):
        for seat in ON_PHONES:
            page = self.screen(seat)
            if not page.locator("[data-action]").count():
                page.get_by_role("button", name="Pick for round").click()
            self.step(page, f"[data-action={actions[seat][0]}]")
        pause(self.server, self.screen())
        self.server.hold(*((seat, list(Action).index(actions[seat][0])) for seat in ON_KEYS))
        self.revision += len(ON_KEYS)
        self.screen().click("#tap-picks")
        self.server.hold()
        self.step(self.tablet, f'[data-seat="{TAPPED_IN}"] [data-action={actions[TAPPED_IN][0]}]')
        for (action,) in actions:
            self.game.answer(self.game.required()[0], action)

    def next(self):
        pause(self.server, self.screen())
        self.step(self.tablet, "#next")
        for prompt in self.game.required():
            self.game.answer(prompt, prompt.suggested, Source.TABLE, by_next=True)

    def answer(self, prompt, choice):
        page, lane, option = self.screen(prompt.seat), f"#seat-{prompt.seat}", f'[id="option-{choice}"]'
        button = f"{lane} .controls [data-topic={prompt.kind}]"
        if prompt.kind == "start-world" and prompt.seat in ON_PHONES:
            self.step(page, f"#start-{prompt.seat}-{choice}")
        elif prompt.kind == "sale":
            self.step(page, f"{lane} [data-card={choice}]")
        elif prompt.kind == "count":
            self.step(page, f'{button}:has-text("{choice}")')
        elif prompt.kind == "pool":
            self.step(page, f"#{choice}")
        elif prompt.kind == "discard" and prompt.suggested is None:
            self.step(page, f"#discard-{prompt.seat}-{choice}")
        elif prompt.kind == "gamble":
            self.step(page, button)
        else:
            if prompt.kind != "plan-step":
                page.click(button)
            self.step(page, option)
        self.game.answer(prompt, choice, Source.SEAT if prompt.seat in ON_PHONES else Source.TABLE)

    def look_and_count(self, after):
        while asked := [prompt for prompt in self.game.required() if prompt.kind in ("pool", "count")]:
            pool = "chips-left" if after["pool"] else "empty"
            self.answer(asked[0], pool if asked[0].seat is None else str(after["players"][asked[0].seat]["chips"]))

    def play(self, index, decisions):
        """What differs from the suggestions is told, and the rest is left to Next."""
        seats = list(map(Decision, decisions))
        while self.game.state.reached == index:
            outright_first = sorted(self.game.required(), key=lambda prompt: prompt.suggested is not None)
            differing = ((prompt, self._differs(prompt, seats[prompt.seat])) for prompt in outright_first)
            if told := next(((prompt, choice) for prompt, choice in differing if choice), None):
                self.answer(*told)
            else:
                self.next()

    def _differs(self, prompt, decision):
        choice = decision.choice(prompt)
        if prompt.kind != "consume":
            return None if choice == prompt.suggested else choice
        trial, phase, building = copy(self.game), prompt.subject.phase, ("plan-step", prompt.seat)
        trial.answer(prompt, choice)
        while step := next((each for each in trial.required() if (each.kind, each.seat) == building), None):
            trial.answer(step, decision.choice(step))
        built, suggested = (game.state.current.phases[phase].outcomes[prompt.seat] for game in (trial, self.game))
        return None if replace(built.empire, doubt=suggested.empire.doubt) == suggested.empire else choice

    def restart(self):
        self.screen()
        before = self.server.state()
        self.server.kill()
        expect(self.phones[0].locator("#stale")).to_be_visible()
        self.server.start()
        assert self.server.state() == before
        for page in (self.tablet, *self.phones):
            expect(page.locator("#stale")).to_be_hidden()


def test_a_reference_game_with_goals_ends_with_its_winner_and_scores(shared, new_server, open_page):
    games = records(shared / "rftg" / "games_gathering_storm.jsonl.gz")
    fitting = (game for game in games if game["players"] == len(NAMES) and game.get("goals"))
    record = min(fitting, key=lambda game: len(game["rounds"]))
    evening = Evening(new_server("--keys"), open_page, record)
    evening.name_goals(record["goals"])
    for prompt in evening.game.required():
        evening.answer(prompt, record["start"]["players"][prompt.seat]["tableau"][0])

    for number, played in enumerate(record["rounds"], 1):
        evening.pick(played["actions"])
        if number == len(record["rounds"]) // 2:
            evening.restart()
        for index, phase in enumerate(played["phases"]):
            evening.play(index, phase["decision"])
        evening.look_and_count(played["after"])

    tablet, results = evening.screen(), record["end"]["players"]
    expect(tablet.locator("h1")).to_have_text("Last look")
    held = record["rounds"][-1]["after"]["players"]
    awards = [(name, goal) for name, own in zip(NAMES, held, strict=True) for goal in own["goals"]]
    assert awards
    for name, goal in awards:
        card = tablet.locator(".goal").nth(evening.game.state.record.goals.index(goal))
        expect(card.locator(".holders")).to_contain_text(name)
        goal_name = card.locator("> b").text_content()
        assert any(name in seen and goal_name in seen for seen in evening.phones[0].evaluate("seen"))
    assert any("Settle" in seen and "No world" in seen for seen in evening.phones[0].evaluate("seen")), "cards turned"
    while evening.game.required():
        evening.next()
    (winner,) = record["end"]["winners"]
    for page in (tablet, *evening.phones):
        expect(page.locator("#verdict")).to_have_text(f"{NAMES[winner]} wins")
    for name, result in zip(NAMES, results, strict=True):
        row = tablet.locator(".win-scores li", has=tablet.get_by_text(name, exact=True))
        expect(row.locator(".points")).to_have_text(str(result["total"]))

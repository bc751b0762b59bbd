"""A reference game from start to finish: picks on the GPIO keys, and the rest tapped in a browser."""

import re

from playwright.sync_api import expect

from companion.games.race.rules.actions import Action
from tests.replay import records
from tests.replay.games import choices
from tests.server import PHONE, until
from tests.web import home
from tests.web.waiting import follow, idle, impatient, pause

NAMES = ["Ann", "Bo", "Cyril", "Daiki"]
# The reply to a first tap may clear what was said about the second before the test looks.
NOTE_TOASTS = """() => {
    const toast = document.getElementById("toast");
    window.toasts = "";
    new MutationObserver(() => (toasts += toast.textContent)).observe(toast, { childList: true });
}"""
KINDS = {"consume": ["sale", "consume", "plan-step", "gamble", "discard"], "produce": ["windfall"]}


class Evening:
    """Ann plays on her phone, and the others on the tablet."""

    def __init__(self, server, open_page):
        self.server = server
        self.tablet = open_page(f"{server.url}/?key={server.key}", reduced_motion="reduce")
        home.start_game(server, self.tablet, NAMES)
        self.tablet.get_by_label("Join by phone").click()
        self.phone = open_page(self.tablet.get_attribute("#join-link", "href"), PHONE, reduced_motion="reduce")
        self.tablet.keyboard.press("Escape")
        follow(self.phone.get_by_role("button", name="Ann"))
        impatient(self.tablet)
        impatient(self.phone)

    def page(self, seat):
        """A seat's screen and its part of it, once the screen has caught up."""
        page, revision = (
            self.tablet if seat else self.phone,
            self.tablet.get_attribute("[data-revision]", "data-revision"),
        )
        expect(page.locator("[data-revision]")).to_have_attribute("data-revision", revision)
        idle(page)
        return page, page.locator(f"#seat-{seat}" if seat else "main")

    def step(self, act, steps=1):
        """The tablet is watched and not the server, which would have to word its whole state for each look."""
        revision = int(self.tablet.get_attribute("[data-revision]", "data-revision"))
        act()
        self.tablet.wait_for_selector(f'[data-revision="{revision + steps}"]', state="attached")

    def pick(self, actions):
        pause(self.server, self.tablet)
        keys = [(seat, list(Action).index(action)) for seat, (action,) in enumerate(actions)]
        self.step(lambda: self.server.hold(*keys), len(keys))
        self.server.hold()

    def next(self, *, doubled=False):
        pause(self.server, self.tablet)
        button = self.page(1)[0].locator("#next")
        self.tablet.evaluate(NOTE_TOASTS)
        self.step(button.dblclick if doubled else button.click)
        if doubled:
            until(lambda: re.search("ignored|no open question", self.tablet.evaluate("toasts")))

    def place(self, page, button, choice):
        button.click()
        page.fill("[data-search]", choice.partition(":")[0].replace("-", " ").upper())
        self.option(page, choice)

    def option(self, page, choice):
        self.step(page.locator(f'[id="option-{choice}"]').click)

    def answer(self, prompt, choice):
        page, seat = self.page(prompt["seat"])
        button = seat.locator(f".controls [data-topic={prompt['kind']}]")
        if prompt["kind"] == "start-world":
            self.step(seat.locator(f"#start-{prompt['seat']}-{choice}").click)
        elif prompt["kind"] in ("develop", "settle"):
            self.place(page, button, choice)
        elif prompt["kind"] == "sale":
            self.step(seat.locator(f"[data-card={choice}]").click)
        elif prompt["kind"] == "gamble":
            self.step(button.click)
        elif prompt["kind"] == "plan-step":
            page.wait_for_selector(f'[data-step="{prompt["id"]}"]')
            self.option(page, choice)
        else:
            button.click()
            self.option(page, choice)

    def play(self, phase, *, forget=None, doubled=False):
        """Tell what differs from the suggestions, and leave the rest to Next."""
        seats, agreed = [choices(decision) for decision in phase["decision"]], set()
        kinds = KINDS.get(phase["phase"], [phase["phase"]])
        prompts = self.server.state()["prompts"]
        while waiting := [p for p in prompts if p["kind"] in kinds and p["id"] not in agreed]:
            prompt = waiting[0]
            choice = seats[prompt["seat"]](prompt["kind"], [option["id"] for option in prompt["options"]])
            if choice == prompt["suggested"] or prompt["seat"] == forget:
                agreed.add(prompt["id"])
            else:
                self.answer(prompt, choice)
                prompts = self.server.state()["prompts"]
        if agreed & {prompt["id"] for prompt in prompts}:
            self.next(doubled=doubled)

    def remember(self, seat, turn, card):
        page, part = self.page(seat)
        part.locator(".seat-head").click()
        self.place(page, page.locator(f'[data-turn="{turn}"] button'), card)


def mishaps(record):
    """A round where the last phase is a Develop that Bo can forget, and one where Next has two phases to skip."""
    forgotten = doubled = None
    for number, played in enumerate(record["rounds"][:-1], 1):
        phases = {phase["phase"]: phase["decision"] for phase in played["phases"]}
        if list(phases)[-1] == "develop" and phases["develop"][1]["card"]:
            forgotten = number
        elif {"develop", "settle"} <= phases.keys() and not all(seat["card"] for seat in phases["develop"]):
            doubled = number
    return forgotten, doubled


def test_a_reference_game_ends_with_its_winner_and_scores(shared, new_server, open_page):
    games = records(shared / "rftg" / "games_base.jsonl.gz")
    record = min((g for g in games if g["players"] == 4 and all(mishaps(g))), key=lambda game: len(game["rounds"]))
    forgotten, doubled = mishaps(record)
    server = new_server("--keys")
    evening = Evening(server, open_page)
    for seat, player in enumerate(record["start"]["players"]):
        evening.answer(server.prompt("start-world", seat), player["tableau"][0])

    for number, played in enumerate(record["rounds"], 1):
        evening.pick(played["actions"])
        if number == forgotten + 1:
            card = record["rounds"][forgotten - 1]["phases"][-1]["decision"][1]["card"]
            evening.remember(1, f"{forgotten}-develop", card)
        if number == len(record["rounds"]) // 2:
            before = server.state()
            server.kill()
            expect(evening.phone.locator("#stale")).to_be_visible()
            server.start()
            assert server.state() == before
            for page in (evening.tablet, evening.phone):
                expect(page.locator("#stale")).to_be_hidden()
        for phase in played["phases"]:
            develop = phase["phase"] == "develop"
            evening.play(
                phase, forget=1 if develop and number == forgotten else None, doubled=develop and number == doubled
            )
            if develop and number == doubled:
                assert all(server.prompt("settle", seat) for seat in range(4))

    expect(evening.tablet.locator("h1")).to_have_text("Last look")
    while not server.state()["finished"]:
        evening.next()
    (winner,), totals = record["end"]["winners"], [str(seat["total"]) for seat in record["end"]["players"]]
    for page in (evening.tablet, evening.phone):
        expect(page.locator("#verdict")).to_have_text(f"{NAMES[winner]} wins")
    for name, total in zip(NAMES, totals, strict=True):
        row = evening.tablet.locator(".win-scores li", has=evening.tablet.get_by_text(name, exact=True))
        expect(row.locator(".points")).to_have_text(total)
    expect(evening.tablet.locator("#full-result")).to_have_attribute("href", "/history/1")

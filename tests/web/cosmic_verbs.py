"""Playing Cosmic Encounter, through the API or by tapping a page."""

from tests.verbs import fresh
from tests.web.waiting import idle, pause, shown

NAMES = ("Ann", "Bo", "Cyril", "Daiki", "Esperanza", "Femi", "Gus", "Hannelore")


class Game:
    """A game on a `Room` or a `Server`."""

    def __init__(self, host, seats=3, **options):
        self.host = host
        host.new_game(NAMES[:seats], "cosmic", **options)

    @property
    def view(self):
        return self.host.state()["view"]

    def each(self, field):
        return [player[field] for player in self.view["players"]]

    def prompts(self, kind):
        return [prompt for prompt in self.host.state()["prompts"] if prompt["kind"] == kind]

    def tell(self, kind, choice, seat=None):
        prompt = next(prompt for prompt in self.prompts(kind) if seat in (None, prompt["seat"]))
        return self.host.call("/api/answers", fresh(prompt=prompt["id"], choice=choice))

    def move(self, seat, source, to, n=1):
        self.host.correct(kind="ships", seat=seat, source=source, to=to, n=n)

    def launch(self, planet="blue1", ships=3):
        if self.prompts("regroup"):
            self.host.next()
        self.tell("destiny", f"planet:{planet}")
        self.tell("launch", f"ships:{ships}")

    def reveal(self, offense, defense):
        view = self.view
        for seat, card in ((view["offense"], offense), (view["defense"], defense)):
            self.tell("encounter-card", card if isinstance(card, str) else f"attack:{card}", seat)

    def start_deal(self, planet="blue1"):
        self.launch(planet)
        self.reveal("negotiate", "negotiate")
        self.tell("resolve", "resolve")


class Finger:
    """Taps a page, waits until it shows the step that the tap made, and counts."""

    def __init__(self, server, page):
        self.server, self.page, self.taps = server, page, 0

    def open(self, selector):
        """A tap that makes no step."""
        self.taps += 1
        self.page.click(selector)
        idle(self.page)

    def tap(self, selector):
        before = shown(self.server, self.page)
        self.taps += 1
        self.page.click(selector)
        self.page.wait_for_selector(f'[data-revision]:not([data-revision="{before}"])', state="attached")
        idle(self.page)

    def next(self):
        pause(self.server, self.page)
        self.tap("#next")

    def planet(self, planet):
        self.tap(f"#main [data-planet={planet}]")

    def choose(self, choice, within="#main"):
        self.tap(f'{within} [data-choice="{choice}"]')

    def aim(self, game, planet):
        """A large table's planets come only after the name."""
        if not self.page.locator(f"#main [data-planet={planet}]:visible").count():
            self.choose(f"player:{game.each('colour').index(planet[:-1])}")
        self.planet(planet)

    def join(self, seat, side, ships=3):
        self.choose(f"{side}:{ships}", f"#ally-{seat}")

    def reveal(self, offense, defense):
        for side, card in (("offense", offense), ("defense", defense)):
            self.choose(card if isinstance(card, str) else f"attack:{card}", f"#side-{side}")

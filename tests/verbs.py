"""Playing through the HTTP API, whether the server is in this process or another."""

import uuid


def fresh(**fields):
    return {"id": uuid.uuid4().hex, **fields}


class Verbs:
    """A subclass gives `call(path, body, key)`, which expects success."""

    def state(self, key=None):
        return self.call("/api/state", key=key)

    def new_game(self, players=("Ann", "Bo"), game="race", **options):
        return self.call("/api/games", {"game": game, "players": list(players), "options": options})

    def arrive(self, *names):
        for name in names:
            self.call("/home/add", fresh(name=name))

    def start_from_home(self, game="race", **options):
        """For those who are here, in their own colours."""
        self.call("/home/choose", fresh(game=game, changes=options))
        self.call("/home/start", fresh(game=game))

    def prompt(self, kind, seat):
        return next((p for p in self.state()["prompts"] if (p["kind"], p["seat"]) == (kind, seat)), None)

    def answer(self, kind, *choices, key=None):
        """One choice for each seat, in order. None leaves a seat out."""
        for seat, choice in enumerate(choices):
            if choice is not None:
                self.call("/api/answers", fresh(prompt=self.prompt(kind, seat)["id"], choice=choice), key)

    def suggestions(self):
        return {p["id"]: p["suggested"] for p in self.state()["prompts"] if p["required"] and p["suggested"]}

    def next(self):
        return self.call("/api/next", fresh(answers=self.suggestions()))

    def undo(self):
        return self.call("/api/undo", fresh(revision=self.state()["revision"]))

    def redo(self):
        return self.call("/api/redo", fresh(revision=self.state()["revision"]))

    def correct(self, **fields):
        return self.call("/api/corrections", fresh(**fields))

    def claim(self, seat):
        return self.call(f"/api/seats/{seat}/claim", {})["key"]

    def seat(self, number):
        return self.state()["view"]["seats"][number]

    def race(self, **options):
        """Ann and Bo, with their start worlds in."""
        self.new_game(**options)
        self.answer("start-world", "old-earth", "new-sparta")

"""The same steps on two companions, taken in turn so that a busy machine slows both alike."""

from statistics import mean

from benchmarks.instant.bench import Row
from benchmarks.instant.screens import Screens
from tests.verbs import fresh

STEPS, TARGET = 200, 1.5


def stalemate(state):
    """An answer with which the game never ends: everyone explores, or one ship attacks and loses."""
    prompt = next(prompt for prompt in state["prompts"] if prompt["required"])
    card = "attack:4" if prompt["seat"] == state["view"].get("offense") else "attack:40"
    wanted = {"action": "explore-5", "launch": "ships:1", "encounter-card": card, "ally": "decline"}.get(prompt["kind"])
    sound = [option["id"] for option in prompt["options"] if not option["warning"]]
    listed = any(option["id"] == wanted for option in prompt["options"])
    return fresh(prompt=prompt["id"], choice=wanted if listed else prompt["suggested"] or sound[0])


def compare(bench, name, worn, new):
    """Each is a companion with a game on its table."""
    with Screens(worn, "/live", [worn.key]) as first, Screens(new, "/live", [new.key]) as second:
        pairs = [(_step(first), _step(second)) for _ in range(bench.times(STEPS))]
    late, early = (_usual(times) for times in zip(*pairs, strict=True))
    told = f"{late / early:.2f} times ({late:.1f} ms against {early:.1f})"
    return Row(name, f"{TARGET} times a new one’s", told, late / early <= TARGET)


def _step(screens):
    return screens.time("/api/answers", stalemate(screens.served.state()), quiet=0).whole


def _usual(times):
    """The mean of the middle four fifths. Steps are of a few kinds, between which a median would jump."""
    spare = len(times) // 10
    return mean(sorted(times)[spare : len(times) - spare])

"""The artifacts of the cosmic deck and the reward decks."""

from dataclasses import dataclass
from typing import Final


@dataclass(frozen=True, slots=True)
class Artifact:
    name: str
    box: str
    # Who may play it, and when.
    timing: str
    text: str


ARTIFACTS: Final = (
    Artifact(
        "Cosmic Zap",
        "base",
        "Anyone, as a power is used",
        "That use is cancelled and the power is zapped. It may be one’s own.",
    ),
    Artifact(
        "Card Zap", "base", "Anyone, as an artifact or flare is played", "That card has no effect and is discarded."
    ),
    Artifact(
        "Mobius Tubes",
        "base",
        "The offense, as regroup starts",
        "Every player’s ships leave the warp for their owner’s colonies.",
    ),
    Artifact(
        "Plague",
        "base",
        "Anyone, as regroup starts",
        "A chosen player loses three ships and discards one card of each type held.",
    ),
    Artifact(
        "Force Field",
        "base",
        "Anyone, once alliances are formed",
        "Chosen allies, of either side, take their ships back to their colonies.",
    ),
    Artifact(
        "Emotion Control", "base", "Anyone, after the reveal", "Every attack in the encounter counts as a negotiate."
    ),
    Artifact(
        "Ionic Gas", "base", "Anyone, once the winner is known", "No compensation and no rewards in this encounter."
    ),
    Artifact("Quash", "base", "Anyone, once a deal is agreed", "The deal fails."),
    Artifact(
        "Finder",
        "incursion",
        "Anyone, any time",
        "Name a card, read another player’s hand, and take the card if it is there.",
    ),
    Artifact(
        "Hand Zap",
        "incursion",
        "Anyone, as an encounter opens",
        "A chosen player changes their hand for 8 new cards. Only a cancelling card may answer it.",
    ),
    Artifact(
        "Space Junk",
        "incursion",
        "Anyone, any time",
        "A chosen player takes the top discard, or one that you pick of several discarded together.",
    ),
    Artifact(
        "Omni-Zap",
        "dominion",
        "Anyone, any time",
        "Serves as any other zap, or cancels any card just played or shown; a needed one is replaced. Its player then"
        " loses three ships to the warp, or one from the game.",
    ),
    Artifact(
        "Rebirth",
        "dominion",
        "Anyone, as an encounter opens",
        "A chosen player may move ships from colonies to any of their home planets.",
    ),
    Artifact(
        "Ship Zap",
        "dominion",
        "Anyone, any time",
        "Sends one ship to the warp from anywhere, even from out of the game. An offense left with none plays on.",
    ),
    Artifact(
        "Solar Wind",
        "dominion",
        "Anyone, after the reveal",
        "Winning defensive allies land, and winning offensive allies take rewards. A second such reversal undoes the "
        "first.",
    ),
    Artifact(
        "Victory Boon",
        "dominion",
        "Anyone, after the defense wins",
        "The defense takes one reward for each of its ships in the encounter.",
    ),
)

"""What Race says of cards that are laid face down."""

from companion.play.messages import Sentence, text

SENTENCES: dict[str, Sentence] = {
    "step.laid": text("{player} chose, face down"),
    "step.turned": text("The cards were turned ({cards})"),
    "lane.face-down": text("Face down"),
    "lane.stays-secret": text("Your card stays face down until everyone has chosen."),
    "lane.no-longer-fits": text("That card no longer fits"),
    "lane.turned-when": text("It is turned when everyone has chosen."),
    "control.replace-card": text("{player} has already chosen, face down. Replace that?"),
    "help.face-down": text("Everyone lays the card face down first, and all are turned together."),
    "help.face-down-phone": text(
        "Lay the card face down and enter it on your phone. All are turned together, once everyone has chosen."
    ),
    "home.face-up": text("Cards face up"),
}

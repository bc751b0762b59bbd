"""What Race says of chips that rest on assumed answers."""

from companion.play.messages import Sentence, counted, text

SENTENCES: dict[str, Sentence] = {
    "ask.count-chips": text("How many chips?"),
    "ask.count-prestige": text("How much prestige?"),
    "ask.pool": text("It could be empty by now. Are any chips left?"),
    "title.pool": text("Look at the pool"),
    "title.count": text("Count"),
    "lead.count": text("Some gains were only assumed. Count what you hold."),
    "lead.own-pool": text("Look at the pool: the table’s screen asks whether it is empty."),
    "pool.chips-left": text("Chips are left"),
    "pool.empty": text("It is empty"),
    "step.pool-left": text("The pool was seen to hold chips"),
    "step.pool-empty": text("The pool was seen to be empty"),
    "lane.of-them-assumed": text("{chips} ({n} assumed)"),
    "lane.or-more": text("{chips} (or more)"),
    "control.confirm-chips": counted("Confirm {n} chip", "Confirm {n} chips"),
    "control.confirm-prestige": text("Confirm {n} prestige"),
    "help.assumed": text(
        "Discards for VP are asked about the first time, and then suggested. Chips that rest on a suggestion are "
        "marked as assumed until you confirm or correct them."
    ),
}

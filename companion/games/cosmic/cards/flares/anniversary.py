"""The flares of the 42nd Anniversary Edition."""

from companion.games.cosmic.cards.flares.flare import Effect, Flare

FLARES = {
    "demon": Flare(
        Effect(
            "main",
            ("alliance",),
            "Make a player other than the opponent your ally, with as many ships as you have there, short of emptying"
            " colonies.",
        ),
        Effect("main", ("alliance",), "Borrow six cards from the deck and not a hand. Those left go back on top."),
    ),
}

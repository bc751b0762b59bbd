"""What a phone says to its owner, where the other screens give a name."""

from typing import Final

from companion.games.cosmic import aliens
from companion.play.messages import Message, Sentence, counted, player, text

# A sentence's twin has its key and then one of these, for each argument that names the reader.
ENDINGS: Final = {"player": "you", "players": "you", "owner": "yours"}

SENTENCES: dict[str, Sentence] = {
    "cosmic.screen.return.you": counted("Place {n} ship", "Place {n} ships"),
    "cosmic.screen.regroup.you": text("Take a ship from the warp"),
    "cosmic.screen.if-not.you": text("If not, you gain a colony"),
    "cosmic.ask.new-hand.you": text("Have you no encounter card?"),
    "cosmic.ask.destiny.you": text("Which destiny card did you draw?"),
    "cosmic.ask.wild.you": text("Whom do you choose to meet?"),
    "cosmic.ask.own-colour.you": text("You drew your own colour. What now?"),
    "cosmic.ask.aim.you": text("Which planet do you aim at?"),
    "cosmic.ask.launch.unnumbered.you": text("How many ships do you send?"),
    "cosmic.ask.defenders.you": text("How many ships do you have there?"),
    "cosmic.ask.resident.you": text("Have you a colony on that planet already?"),
    "cosmic.ask.invite.you": text("Whom do you invite?"),
    "cosmic.ask.ally.you": text("Do you join a side?"),
    "cosmic.ask.ally-ships.offense.you": text("Which ships do you send to help the offense?"),
    "cosmic.ask.ally-ships.defense.you": text("Which ships do you send to help the defense?"),
    "cosmic.ask.encounter-card.you": text("Which card did you reveal?"),
    "cosmic.ask.kicker.you": text("Did you lay a kicker?"),
    "cosmic.ask.reinforce.you": text("Do you play a reinforcement?"),
    "cosmic.ask.flare.you": text("Do you play a flare?"),
    "cosmic.ask.lose.you": counted(
        "You lose {n} ship ({cause}). Which one?", "You lose {n} ships ({cause}). Which ones?"
    ),
    "cosmic.ask.rewards.you": counted(
        "You take {n} reward: a card, or a ship from the warp.", "You take {n} rewards: cards, or ships from the warp."
    ),
    "cosmic.ask.discards.you": text("How many cards did you discard to the Plague?"),
    "cosmic.ask.discards.for.you": text("{alien}: how many cards did you discard?"),
    "cosmic.ask.found.you": text("Where do you get a colony?"),
    "cosmic.ask.settle.unnumbered.you": text("Which ships do you settle on the new colony?"),
    "cosmic.terms.colony.unnumbered.you": text("You get a colony in {owner}’s system"),
    "cosmic.terms.colony.unnumbered.yours": text("{player} gets a colony in your system"),
    "cosmic.terms.colony.unnumbered.you.yours": text("You get a colony in your own system"),
    "cosmic.terms.gives.you": counted("You give {n} card", "You give {n} cards"),
    "cosmic.terms.frees.you": counted("You get {n} ship out of the warp", "You get {n} ships out of the warp"),
    "cosmic.warn.no-cards.you": text("By the count, you have no cards."),
    "cosmic.warn.must-join.you": text("You have to join {host}."),
    "cosmic.warn.uninvited.you": text("{host} did not invite you."),
    "cosmic.warn.second-flare.you": text("You have already played a flare in this encounter."),
}


def addressed(message: Message, seat: int) -> Message:
    """A sentence without such a twin keeps the name."""
    reader = player(seat)
    if isinstance(parts := message.args.get("parts"), tuple):
        return Message(
            message.key, {"parts": tuple(addressed(p, seat) if isinstance(p, Message) else p for p in parts)}
        )
    endings = [ending for name, ending in ENDINGS.items() if message.args.get(name) in (reader, (reader,))]
    twin = ".".join((message.key, *endings))
    return Message(twin, message.args) if twin in SENTENCES or twin in aliens.SENTENCES else message

"""Ending a game, the history, backups and the state of the disk."""

from companion.play.messages import Sentence, counted, text

SENTENCES: dict[str, Sentence] = {
    "step.ended-scored": text("The game was ended, and scored as it lay"),
    "step.ended-awarded": text("The game was ended, and given to {players}"),
    "step.ended-abandoned": text("The game was abandoned"),
    "result.wins": text("{player} wins"),
    "result.shared": text("{players} win together"),
    "result.abandoned": text("Abandoned"),
    "game-ended": text("The game has been ended. Undo brings it back."),
    "game-unfinished": text("That game has not ended, so it has no result yet."),
    "not-scorable": text("It cannot be scored until everyone’s cards have been entered."),
    "no-winner": text("Choose who has won."),
    "no-such-player": text("Nobody called {name} has played at this table."),
    "played-together": text("{name} and {other} have played in the same game, so they cannot be one player."),
    "unworded": text("(This cannot be read.)"),
    "not-read": text("The saved games could not be read ({cause})."),
    "result.start-world": text("Start world"),
    "result.alien": text("Alien"),
    "disk": text("Disk"),
    "disk.nearly-full": text("Only {megabytes} MB of the disk is free. Make room soon, or games cannot be saved."),
    "backup.not-a-backup": text("That file is not a backup of Table Companion, or it is damaged. Nothing was changed."),
    "backup.damaged": text("The backup is damaged in {part}. Nothing was changed."),
    "backup.newer": text("That backup was made by a newer release of the companion; update this one."),
    "backup.too-large": text("That backup unpacks to more than the companion takes: {part} is too large."),
    "backup.unwritten": text("The restore stopped, since the disk took no more ({cause}). It is safe to try again."),
    "backup.not-made": text("The backup could not be made ({cause})."),
    "backup.games": counted("{n} game restored", "{n} games restored"),
    "backup.pictures": counted("{n} card picture restored", "{n} card pictures restored"),
    "backup.kept": counted("{n} game was here already", "{n} games were here already"),
}

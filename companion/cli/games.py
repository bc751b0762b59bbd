"""The games that the companion offers."""

from companion.games.cosmic import game as cosmic
from companion.games.pad import pages as pad
from companion.games.race import game as race

GAMES = (race.PAGES, cosmic.PAGES, pad.PAGES)

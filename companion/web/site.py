"""What every view needs to reach."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from flask import Blueprint, current_app

from companion.devices.buttons.buttons import Buttons
from companion.devices.camera.cameras import Cameras
from companion.play.messages import Message, Sentence
from companion.play.protocol import Game, Moment
from companion.table.folder import DataFolder
from companion.table.table import Table
from companion.web.next_game import NextGame
from companion.web.rendering.regions import Region
from vision.layout import CardLayout

if TYPE_CHECKING:
    from companion.web.rendering.screens import Screen


@dataclass(frozen=True, slots=True)
class GamePages:
    """A game's part of the site. Its routes bring its templates, in a folder with the name of its rules."""

    rules: Game[Any]
    title: Message
    sentences: Mapping[str, Sentence]
    routes: Blueprint
    # The name printed on each card, by id, for the recogniser.
    card_titles: Callable[[], Mapping[str, str]] = dict
    # What each player plays as, for the statistics.
    role: Message | None = None
    # BoardGameGeek's id, by which BG Stats knows the game.
    bgg_id: int | None = None
    # From a game's options: what the players called it. Where that is empty, it goes by `title`.
    title_of: Callable[[Mapping[str, object]], str] = lambda options: ""
    # The style sheets and scripts, in its routes' static folder, that every page loads.
    assets: Sequence[str] = ()
    # The print that its cards share. Without one, they are known only by their pictures in the gallery.
    card_layout: CardLayout | None = None
    # Whether the folder that `--gallery` names holds this game's cards.
    takes_gallery_option: bool = False
    # The address of the sheet on which a seat's photos are checked.
    check_sheet: Callable[[int], str] | None = None
    # For Home: its name on the Start button, the line on its card, and the options that its rules are started with.
    short_title: Message | None = None
    summary: Callable[[NextGame], Message | None] = lambda game: None
    options_for: Callable[[NextGame], Mapping[str, object]] = lambda game: game.options
    # The prefixes of the options on Home that end in a player's identity, and so must follow a new name.
    personal_options: Sequence[str] = ()
    # For results: what a score counts, and whether one who wins with an equal score has won a tie-break.
    unit: Message | None = None
    breaks_ties: bool = False
    # A step as Undo names it, where the log's words say more than a screen should.
    on_screen: Callable[[Message], Message] = lambda step: step
    # The layout of each kind of screen, with its regions inside.
    table: "Callable[[Screen], Region]" = field(kw_only=True)
    seat: "Callable[[Screen], Region]" = field(kw_only=True)
    display: "Callable[[Screen], Region] | None" = None
    # What fills this screen for a moment. With None it is only spoken, but for the win, which every game has.
    moment: "Callable[[Screen, Moment], Region | None] | None" = None


@dataclass(frozen=True, slots=True)
class Site:
    table: Table
    folder: DataFolder
    cameras: Cameras
    buttons: Buttons
    games: Sequence[GamePages]
    # The table's name, shown on every page.
    name: str
    # The address that the server is bound to, and the names that it answers to beside the machine's own.
    bound: str = "127.0.0.1"
    hosts: Sequence[str] = ()


def site() -> Site:
    found: Site = current_app.extensions["companion"]
    return found

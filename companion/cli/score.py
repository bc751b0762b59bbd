"""`companion score`: the itemised score of one Race tableau."""

import json
import re
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

import click

from companion.cli.english import english, wording
from companion.cli.options import data_option, gallery_option
from companion.cli.photo_doubts import doubts, too_small
from companion.games.race.game import (
    LARGEST,
    PAGES,
    Card,
    Score,
    Set,
    all_sets,
    card_list,
    entries,
    set_named,
    set_of,
    titles,
)
from companion.play.refusals import BadInput
from companion.table.folder import DataFolder
from vision.errors import VisionError
from vision.formats import check_size
from vision.process import RecogniserProcess
from vision.sighting import Survey

COUNT = click.IntRange(0, LARGEST)


def _sets(_context: click.Context, _option: click.Parameter, given: tuple[str, ...]) -> list[Set]:
    found = []
    for name in filter(str.strip, re.split(r"[,;+]", ",".join(given))):
        if (meant := set_named(name)) is None:
            raise click.BadParameter(f"There is no set called “{name.strip()}”. The sets are {', '.join(Set)}.")
        found.append(meant)
    return found


@click.command()
@click.argument("photo", required=False, type=click.Path(path_type=Path))
@click.option("--cards", "typed", metavar="NAMES", help="The cards by name, instead of a photo; - for standard input.")
@click.option("--cards-file", "saved", type=click.File("rb"), metavar="FILE", help="The names in a text or CSV file.")
@click.option("--chips", default=0, type=COUNT, metavar="N", help="VP in chips.")
@click.option(
    "--other", default=0, type=click.IntRange(-LARGEST, LARGEST), metavar="N", help="Goal and other points, + or -."
)
@click.option(
    "--sets", multiple=True, callback=_sets, metavar="SETS", help="The expansions.  [default: those of the cards]"
)
@click.option("--edition", default="1", type=click.Choice(["1", "2"]), show_default=True)
@click.option("--goods", type=COUNT, metavar="N", help="Goods in the tableau.  [default: those in the photo]")
@click.option("--prestige", type=COUNT, metavar="N", help="Prestige, with The Brink of War.")
@click.option("--orb-tokens", multiple=True, metavar="[CARD=]N", help="The orb tokens that match a card.")
@gallery_option
@data_option
@click.option("--json", "as_json", is_flag=True, help="Print the score as JSON.")
def score(
    photo: Path | None,
    typed: str | None,
    saved: BinaryIO | None,
    chips: int,
    other: int,
    sets: list[Set],
    edition: str,
    goods: int | None,
    prestige: int | None,
    orb_tokens: tuple[str, ...],
    gallery: Path | None,
    data: DataFolder,
    as_json: bool,
) -> None:
    """Score a Race for the Galaxy tableau, from a PHOTO or from the names of its cards."""
    if [photo, typed, saved].count(None) != 2:
        raise click.UsageError("Give either a PHOTO or --cards or --cards-file.")
    mix = entries.Mix.of(2 if edition == "2" else 1, sets)
    survey = _look(photo, gallery or data.gallery("race"), data, set(mix.deck) if sets else None) if photo else None
    if survey and goods is None:
        goods = sum(card.has_good for card in survey.sightings)
    try:
        named = _named(photo, survey) if photo and survey else card_list.read(_text(typed, saved), mix.deck)
        entry = entries.Entry(chips=chips, other=other, goods=goods, prestige=prestige).adding(named)
        mix = entries.Mix.of(mix.edition, sets, [entry])
        entry = replace(entry, orb_tokens=_tokens(orb_tokens, entry, mix))
    except BadInput as refusal:
        raise click.ClickException(english(refusal.message)) from None
    missing = [need for need in entries.needs(entry, mix) if need.given is None]
    for doubt in (*_doubts(named, survey), *(_ask_for(need, entry, mix) for need in missing)):
        click.echo(doubt, err=True)
    tableau, found = entries.tableau(entry, mix), entries.score(entry, mix)
    click.echo(_json(tableau, found, missing) if as_json else _listing(tableau, found))


def _look(photo: Path, gallery: Path, data: DataFolder, in_play: set[str] | None) -> Survey:
    try:
        check_size(photo.stat().st_size)
        with RecogniserProcess(gallery, cache=data.cache, titles=titles(), layout=PAGES.card_layout) as recogniser:
            return recogniser.survey(photo.read_bytes(), neighbours=False, in_play=in_play)
    except OSError as error:
        raise click.ClickException(f"{photo}: {error.strerror}.") from None
    except VisionError as error:
        raise click.ClickException(f"{photo}: {english(error)}") from None


def _named(photo: Path, survey: Survey) -> list[card_list.Named]:
    cards = all_sets(1)
    named = [card_list.Named(cards[seen.id]) for seen in survey.sightings if seen.id and seen.id in cards]
    if not named:
        raise click.ClickException(" ".join([f"No card could be named in {photo}.", *too_small(survey)]))
    return named


def _text(typed: str | None, saved: BinaryIO | None) -> str:
    if typed not in (None, "-"):
        return str(typed)
    return card_list.decode((saved or sys.stdin.buffer).read(card_list.LARGEST_FILE + 1))


def _tokens(given: tuple[str, ...], entry: entries.Entry, mix: entries.Mix) -> dict[str, int]:
    counting = {n.card.id: n.card for n in entries.needs(entry, mix) if n.topic is entries.Needed.ORB_TOKENS and n.card}
    tokens = {}
    for text in given:
        name, _, count = text.rpartition("=")
        cards = [named.card for named in card_list.read(name, counting)] if name else list(counting.values())
        if len(cards) > 1:
            raise click.UsageError("Each card counts orb tokens of its own kind: give --orb-tokens CARD=N for each.")
        if not cards or cards[0].id not in counting:
            raise click.UsageError(f"--orb-tokens {text}: this tableau has no such card that counts orb tokens.")
        if not re.fullmatch(r"\s*\d{1,3}\s*", count):
            raise click.UsageError(f"--orb-tokens {text}: the number must be from 0 to {LARGEST}.")
        tokens[cards[0].id] = int(count)
    return tokens


def _doubts(named: list[card_list.Named], survey: Survey | None) -> Iterator[str]:
    for name, times in Counter(each.card.name for each in named).items():
        if times > 1:
            yield f"{name} is there {times} times. It is counted once, since a tableau can hold only one."
    if survey is None:
        return
    if unnamed := sum(card.id is None for card in survey.sightings):
        yield f"{unnamed} of the cards in the photo could not be named, and the score leaves them out."
    yield from doubts(survey, titles())
    for card in survey.sightings:
        if card.id is None or card.id not in all_sets(1):
            continue
        name, its_set = titles()[card.id], english(set_of(card.id).label)
        if card.cut:
            yield f"The photo’s edge cuts {name}, so it may be a neighbour’s. It is counted all the same."
        if not card.in_play:
            yield f"{name} ({its_set}) is not in the deck that --sets and --edition give. It is counted all the same."


def _ask_for(need: entries.Need, entry: entries.Entry, mix: entries.Mix) -> str:
    if need.card is None:
        return "Prestige counts with The Brink of War, and none was given; give it with --prestige."
    name = need.card.name
    if need.topic is entries.Needed.GOODS:
        return f"Goods count for {name}, and none were given; give their number with --goods."
    if need.topic is entries.Needed.ORB_TOKENS:
        return f'Orb tokens count for {name}, and none were given; give their number with --orb-tokens "{name}=N".'
    totals = entries.totals_by_reading(entry, need.card, mix)
    each = " and ".join(f"{total} with that of {english(set_of(card.id).label)}" for card, total in totals.items())
    return f'Two cards are called {name}. The total is {each}; say which with --sets, or as "{name} (SET)".'


def _json(tableau: list[Card], found: Score, missing: list[entries.Need]) -> str:
    return json.dumps(
        {
            "cards": [{"id": card.id, "name": card.name, "vp": card.vp} for card in tableau],
            "chips": found.chips,
            "prestige": found.prestige,
            "other": found.other,
            "card_vp": found.card_vp,
            "bonuses": {bonus.card.id: bonus.vp for bonus in found.bonuses},
            "bonus_items": {bonus.card.id: wording().plain(bonus.items) for bonus in found.bonuses},
            "total": found.total,
            "depends_on": [{"topic": need.topic, "card": need.card and need.card.id} for need in missing],
        }
    )


def _listing(tableau: list[Card], found: Score) -> str:
    bonuses = {bonus.card.id: bonus for bonus in found.bonuses}
    lines = []
    for card in tableau:
        bonus = bonuses.get(card.id)
        lines.append(f"{card.vp + (bonus.vp if bonus else 0):4}  {card.name}")
        lines += [f"      {item.vp:+4} for {english(item.source)}" for item in (bonus.items if bonus else ())]
    lines.append(f"{found.chips:4}  Chips")
    extras = {"Prestige": found.prestige, "Goals and other points": found.other}
    lines += [f"{vp:4}  {source}" for source, vp in extras.items() if vp]
    return "\n".join([*lines, "----", f"{found.total:4}  Total"])

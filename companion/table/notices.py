"""What screens are told beside the game: of a claimed seat, an undone reveal, a pick that someone else changed."""

from dataclasses import replace

from companion.play.messages import Message, player, say
from companion.play.protocol import Prompt
from companion.table.running_game import RunningGame
from companion.table.snapshot import Snapshot

# Whoever takes a seat cannot wipe the notice of it sooner than this, by moving the game on.
CLAIM_NOTICE_MS = 5000


def recent_claims(snapshot: Snapshot, now: float) -> tuple[Message, ...]:
    since = 1000 * now - CLAIM_NOTICE_MS
    return tuple(notice for notice in snapshot.notices if isinstance(at := notice.args.get("at"), int) and at > since)


def with_claim(snapshot: Snapshot, seat: int, now: float, *, withdrawn: bool) -> tuple[Message, ...]:
    if withdrawn:
        key = "notice.claimed-withdrawn"
    elif snapshot.keyring.of(snapshot.players[seat]):
        key = "notice.claimed-again"
    else:
        key = "notice.claimed-first"
    others = (old for old in snapshot.notices if old.args.get("player") != player(seat))
    return (*others, say(key, player=player(seat), at=round(1000 * now)))


def with_changed_picks(before: RunningGame, after: RunningGame, *, redone: bool = False) -> RunningGame:
    """After an undo or a redo. A phone does not show its pick, so its player would not see that it has changed."""
    rules, told = after.rules, dict(after.private_notices)
    for seat in range(len(after.record.players)):
        was, pick = rules.secret(before.state, seat), rules.secret(after.state, seat)
        # A secret that a redo takes away has been turned face up.
        if pick == was or (redone and not pick):
            continue
        key = "notice.pick-now" if was or redone else "notice.pick-again"
        told[seat] = say(key, pick=pick) if pick else say("notice.pick-gone")
    return replace(after, private_notices=told)


def with_replaced_pick(after: RunningGame, prompt: Prompt) -> RunningGame:
    """After the table has answered. Its answer may have turned everything up, and the phone is told even then."""
    if prompt.seat is None or not (prompt.secret and prompt.answered):
        return after
    return replace(after, private_notices={**after.private_notices, prompt.seat: say("notice.pick-replaced")})

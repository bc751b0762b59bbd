"""Who is asking, and whether they may."""

from collections.abc import Mapping
from urllib.parse import urlsplit

from flask import g, request
from werkzeug import Response

from companion.play.refusals import BadInput, NotAllowed, Refusal
from companion.table.keys import Role, Viewer
from companion.table.snapshot import Snapshot
from companion.web.serving import addresses
from companion.web.site import site

COOKIE_SECONDS = 400 * 24 * 60 * 60


class NoKey(Refusal):
    pass


class TooMany(Refusal):
    pass


def hostname() -> str:
    try:
        return urlsplit(f"//{request.host}").hostname or ""
    except ValueError:
        return ""


def refuse_strangers() -> None:
    """Another site's page may neither read ours nor act through a player's browser."""
    if not addresses.is_ours(hostname(), site().hosts):
        raise BadInput("unknown-host", host=hostname()[:100])
    origin = request.headers.get("Origin")
    if origin is not None and origin.partition("://")[2] != request.host:
        raise NotAllowed("foreign-origin")


def viewer(snapshot: Snapshot, wanted: str | None = None) -> Viewer | None:
    """One browser may hold a key of each role. A page says with `as` which is the most that it wants to use."""
    return holder(snapshot, request.headers.get("Authorization", ""), request.cookies, wanted or request.args.get("as"))


def holder(
    snapshot: Snapshot, authorization: str, cookies: Mapping[str, str], wanted: str | None = None
) -> Viewer | None:
    scheme, _, bearer = authorization.partition(" ")
    if scheme.lower() == "bearer":
        return snapshot.keyring.viewer(bearer.strip(), snapshot.players)
    roles = list(Role)
    for role in roles[roles.index(Role(wanted)) if wanted in roles else 0 :]:
        if found := snapshot.keyring.viewer(cookies.get(_cookie(role), ""), snapshot.players):
            return found
    return None


def player_key(snapshot: Snapshot) -> str | None:
    """The player's key that this device holds, whichever key the request uses."""
    found = viewer(snapshot, Role.SEAT)
    return found.key if found and snapshot.keyring.player(found.key) else None


def ousted(snapshot: Snapshot, found: Viewer | None) -> bool:
    """Whether this browser is left without a seat because its key was revoked."""
    if found and found.role is not Role.GUEST:
        return False
    key = request.cookies.get(_cookie(Role.SEAT))
    return key is not None and snapshot.keyring.viewer(key, snapshot.players) is None


def snapshot() -> Snapshot:
    """The table as this request finds it. A key and what it is shown must be of the same moment."""
    found: Snapshot = g.setdefault("snapshot", site().table.snapshot)
    return found


def require(*roles: Role, at: Snapshot | None = None) -> Viewer:
    """With no roles named: the table or a seat."""
    found = viewer(at or snapshot())
    if found is None:
        raise NoKey("no-key")
    if found.role not in (roles or (Role.TABLE, Role.SEAT)):
        raise NotAllowed({Role.GUEST: "no-seat", Role.DISPLAY: "display-only"}.get(found.role, "table-only"))
    return found


def require_seat(seat: int) -> Viewer:
    """The table, or that very seat."""
    found, players = require(), snapshot().running().record.players
    if seat not in range(len(players)):
        raise BadInput("no-such-seat", seat=seat, last=len(players) - 1)
    if not found.speaks_for(seat):
        raise NotAllowed("not-your-seat")
    return found


def remember(response: Response, role: Role, key: str) -> Response:
    # Not `secure`: a table's network has no certificates.
    response.set_cookie(_cookie(role), key, max_age=COOKIE_SECONDS, httponly=True, samesite="Lax")
    return response


def _cookie(role: Role) -> str:
    return f"companion_{role}"

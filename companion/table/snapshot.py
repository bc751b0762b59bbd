"""All that the table shows at one moment. It is frozen, so any thread may read it."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any

from companion.play.messages import Message
from companion.play.protocol import Prompt
from companion.play.refusals import Outdated
from companion.table.keys import TABLE, Keyring, Role, Viewer
from companion.table.names import identity
from companion.table.roster import Roster
from companion.table.running_game import RunningGame


@dataclass(frozen=True, slots=True)
class DeviceStatus:
    name: Message
    problem: Message | None = None


@dataclass(frozen=True, slots=True)
class Snapshot:
    keyring: Keyring
    running_game: RunningGame | None = None
    # What every screen must be told, until the game moves on.
    notices: tuple[Message, ...] = ()
    devices: Mapping[str, DeviceStatus] = field(default_factory=dict)
    # The table's own settings, which outlast games and restarts.
    preferences: Mapping[str, Any] = field(default_factory=dict)
    closed: bool = False
    roster: Roster = field(default_factory=Roster)
    # What its readers have worked out from it, so that the next need not.
    derived: dict[Hashable, Any] = field(default_factory=dict, init=False, repr=False, compare=False)

    @property
    def players(self) -> tuple[str, ...]:
        return self.running_game.record.players if self.running_game else ()

    @property
    def sitting(self) -> RunningGame | None:
        """The name under which `running_game` was released."""
        return self.running_game

    def seat_of(self, name: str) -> int | None:
        return next((seat for seat, seated in enumerate(self.players) if identity(seated) == identity(name)), None)

    def has_phone(self, seat: int) -> bool:
        return self.keyring.of(self.players[seat]) is not None

    def may_read(self, viewer: Viewer, prompt: Prompt) -> bool:
        """A private prompt's options are for its seat or, where that has no phone, for the table's screen."""
        if not prompt.private:
            return True
        if viewer.role is Role.TABLE:
            return prompt.seat is None or not self.has_phone(prompt.seat)
        return viewer.speaks_for(prompt.seat)

    def prompts_for(self, viewer: Viewer) -> dict[str, Prompt]:
        """By id. A display sees the table's, and can answer none."""
        running = self.running()
        prompts = running.prompts_for(TABLE if viewer.role is Role.DISPLAY else viewer)
        return {
            prompt_id: running.asked[prompt_id] if prompt.private and self.may_read(viewer, prompt) else prompt
            for prompt_id, prompt in prompts.items()
        }

    def notices_for(self, viewer: Viewer) -> tuple[Message, ...]:
        private = self.running_game.private_notices if self.running_game else {}
        return (*self.notices, *(notice for seat, notice in private.items() if seat == viewer.seat))

    def running(self) -> RunningGame:
        if self.running_game is None:
            raise Outdated("no-game")
        return self.running_game

    def running_for(self, viewer: Viewer) -> RunningGame:
        """While a command waited in the queue, its seat may have been claimed or the game swapped."""
        if viewer.key and self.keyring.viewer(viewer.key, self.players) != viewer:
            raise Outdated("moved-on")
        return self.running()

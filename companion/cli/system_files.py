"""The files that make a Pi start the companion by itself."""

import json
from collections.abc import Sequence
from pathlib import Path

from hardware.pod_ports import USB_ID

SERVICE = "table-companion.service"
UNIT = Path("/etc/systemd/system") / SERVICE
SHUTDOWN_RULE = Path("/etc/polkit-1/rules.d/60-table-companion.rules")
POD_RULE = Path("/etc/udev/rules.d/60-table-companion.rules")
WIFI_SETTINGS = Path("/etc/NetworkManager/conf.d/60-table-companion.conf")


def unit(user: str, groups: Sequence[str], folder: Path, command: Sequence[str]) -> str:
    return f"""\
[Unit]
Description=Table Companion
# Not network-online.target: a table may have no network at all.
After=network.target
StartLimitIntervalSec=0

[Service]
Type=notify
User={user}
SupplementaryGroups={" ".join(groups)}
# The GPIO library makes a pipe in the working directory.
WorkingDirectory={str(folder).replace("%", "%%")}
ExecStart={" ".join(_quoted(word) for word in command)}
# What start-up prints holds the table's key, which does not belong in the system's log.
StandardOutput=null
StandardError=journal
Restart=always
RestartSec=2
WatchdogSec=30
# If memory runs out the kernel ends the recogniser, and the game must go on.
OOMPolicy=continue
NoNewPrivileges=yes

[Install]
WantedBy=multi-user.target
"""


def shutdown_rule(user: str) -> str:
    return f"""\
// Lets the table's page shut the Pi down.
polkit.addRule(function (action, subject) {{
    var wanted = ["org.freedesktop.login1.power-off", "org.freedesktop.login1.power-off-multiple-sessions"];
    if (wanted.indexOf(action.id) >= 0 && subject.user == {json.dumps(user)}) {{
        return polkit.Result.YES;
    }}
}});
"""


def pod_rule() -> str:
    vendor, product = USB_ID
    return (
        "# Keeps ModemManager from probing a pod.\n"
        f'ATTRS{{idVendor}}=="{vendor:04x}", ATTRS{{idProduct}}=="{product:04x}", ENV{{ID_MM_DEVICE_IGNORE}}="1"\n'
    )


def wifi_settings() -> str:
    """Defaults, so that they hold for a network that is added later, and no connection's own file is changed."""
    return """\
[main]
# NetworkManager would give a network up after four tries.
autoconnect-retries-default=0

[connection-table-companion]
# 2 is off. A radio that dozes delays every tap.
wifi.powersave=2
"""


def _quoted(word: str) -> str:
    """systemd reads C escapes between quotes, and expands % and $ even there."""
    escaped = json.dumps(word, ensure_ascii=False).replace("%", "%%").replace("$", "$$")
    return word if escaped[1:-1] == word and word and not set(word) & set(" ';") else escaped

"""What is said about keys, pods and the self-test."""

from companion.play.messages import Sentence, counted, text

SENTENCES: dict[str, Sentence] = {
    "device.keys": text("Keys"),
    "device.keys-failed": text(
        "The keys cannot be read ({cause}). Use the phones or this screen, and stop whatever else uses the pins."
    ),
    "device.no-pins": text(
        "The keys cannot be read: that needs a Raspberry Pi with a 64-bit system. Elsewhere, use pods or phones."
    ),
    "device.no-header": text(
        "No GPIO chip here is a Raspberry Pi’s header, so the keys cannot be read. "
        "Use 64-bit Raspberry Pi OS on the Pi itself, outside any container."
    ),
    "device.pins-forbidden": text(
        "The keys cannot be read, because {path} may not be opened. Run “sudo usermod -aG gpio $USER” and log in again."
    ),
    "device.keys-need-a-folder": text(
        "The keys cannot be read: the companion must be started from a folder that you can write to."
    ),
    "device.key-test": text("Self-test"),
    "device.pods": counted("{n} pod", "{n} pods"),
    "keys.table": text("Table"),
    "keys.seat": text("Seat {number}"),
    "keys.numbered": text("key {number}"),
    "keys.of-seat": text("seat {seat}’s {key}"),
    "keys.any-of-seat": text("one of seat {seat}’s"),
    "keys.next": text("Next"),
    "keys.undo": text("Undo"),
    "keys.ok": text("OK"),
    "keys.any-two": text("Any two"),
    "keys.as-shown": text("As shown"),
    "keys.too-late": text("{player}’s key was pressed before this question came up, so it did not count."),
    "keys.hold": text("{player}: hold the key for “{choice}”."),
    "keys.hold-to-overrule": text("{warning} {player}: hold the key to do it anyway."),
    "keys.being-tested": text("The self-test is open: presses show there, and do not count. Close it to play."),
    "keys.stuck": counted(
        "A key is stuck down: {keys}. Free it, or look for a short; the other keys still work.",
        "Keys are stuck down: {keys}. Free them, or look for a short; the other keys still work.",
    ),
    "pods.of": text("{player}’s pod"),
    "pods.unnamed": text("Pod {id}"),
    "pods.seated": text("{player} now has a pod."),
    "pods.seat-taken": text("{player} already has a pod. On the new one, press your own seat’s number."),
    "pods.no-such-seat": text("To give a pod its seat, press the seat’s number, from 1 to {last}."),
    "pods.failed": text("The pods cannot be read ({cause}). Use the phones or this screen."),
    "pods.unplugged": text("{pod} is unplugged. Plug it in again; it keeps its seat."),
    "pods.silent": text("{pod} has stopped answering. Unplug it and plug it in again."),
    "pods.other-version": text("{pod} has another release’s firmware. Run “companion flash-pod”."),
    "pods.forbidden": text("{pod} may not be opened. Run “sudo usermod -aG dialout $USER” and log in again."),
    "pods.busy": text("{pod} cannot be opened. Close any program that uses it, such as Thonny."),
    "pods.something-stuck": text("{pod} has a key stuck down. Free it."),
    "pods.stuck": counted(
        "{pod} has a key stuck down: {keys}. Free it.", "{pod} has keys stuck down: {keys}. Free them."
    ),
    "wiring.unreadable": text("The wiring file {path} cannot be read ({cause})."),
    "wiring.too-large": text("{path} is too large to be a wiring file."),
    "wiring.not-text": text("{path} is not text in a known encoding. Save it as plain text in UTF-8."),
    "wiring.empty": text("{path} names no hardware; it needs pins in one of {known}."),
    "wiring.not-toml": text("{path}, line {line}: “{text}” is not valid TOML, or repeats an earlier line’s name."),
    "wiring.no-such-section": text("{path}, line {line}: “{section}” is not one of the sections {known}."),
    "wiring.not-a-section": text(
        "{path}, line {line}: {section} must be a section, written [{section}] on a line of its own."
    ),
    "wiring.no-such-setting": text("{path}, line {line}: [{section}] has no “{name}”; it takes {known}."),
    "wiring.half-a-matrix": text("{path}, line {line}: a matrix needs both rows and columns."),
    "wiring.no-buttons": text("{path}, line {line}: [buttons] needs at least one of {known}."),
    "wiring.bad-actions": text("{path}, line {line}: actions takes a list of pins for each of up to {most} seats."),
    "wiring.too-many-pins": counted(
        "{path}, line {line}: {name} has {n} pin, and can have at most {most}.",
        "{path}, line {line}: {name} has {n} pins, and can have at most {most}.",
    ),
    "wiring.nested": text("{path}, line {line}: {name} takes pin numbers, with no further brackets or dots."),
    "wiring.bad-pin": text(
        "{path}, line {line}: “{pin}” is not a usable pin; give GPIO (BCM) numbers from 2 to 27, "
        "not positions on the header."
    ),
    "wiring.pin-taken": text("{path}, line {line}: GPIO {pin} is already used for the {other} of [{other_section}]."),
    "wiring.standard-pin-taken": text(
        "{path}, line {line}: GPIO {pin} is already used for the standard {other} of [{other_section}]."
    ),
    "refused": text("The request was refused, with status {status}."),
    "shut-down.not-allowed": text("This companion was not started with --allow-shutdown."),
    "shut-down.failed": text("The Pi could not be shut down ({cause}). Run “companion install-service” again."),
    "shut-down.begun": text("Shutting down. Pull the plug once the Pi’s green light has stayed off for ten seconds."),
    "check.title.keys": text("Keys"),
    "check.title.lights": text("Lights and buzzer"),
    "check.title.pods": text("Pods"),
    "check.title.disk": text("Disk"),
    "check.title.database": text("Database"),
    "check.title.permissions": text("Permissions"),
    "check.title.power": text("Power supply"),
    "check.keys": counted("The pins for {n} key are open.", "The pins for {n} keys are open."),
    "check.keys-unused": text("Not in use. Add --keys, or --wiring FILE, if keys are wired to this Pi."),
    "check.keys-down": counted(
        "This key is down: {keys}. If nobody is pressing it, free it or look for a short.",
        "These keys are down: {keys}. If nobody is pressing them, free them or look for a short.",
    ),
    "check.bus": text(
        "{bus} is switched on and takes GPIO {pins}. Turn it off in raspi-config, under Interface Options."
    ),
    "check.lights": counted(
        "The pin for {n} light is open. Only your eyes can tell whether it works.",
        "The pins for {n} lights are open. Only your eyes can tell whether they work.",
    ),
    "check.buzzer": text("The buzzer’s pin, GPIO {pin}, is open."),
    "check.muted": text("The buzzer is muted. Turn it on in the table’s menu."),
    "check.lights-unused": text("Not in use."),
    "check.pods": counted("{n} pod answers.", "{n} pods answer."),
    "check.pods-unused": text("Not in use. Add --pods if you have built some."),
    "check.no-pods": text("None is plugged in. Use a cable that carries data; a new Pico needs “companion flash-pod”."),
    "check.not-a-pod": text(
        "The Pico {id} has not spoken as a pod, and is left alone. If it is to be one, run “companion flash-pod”."
    ),
    "check.disk": text("{gigabytes} GB are free."),
    "check.disk-low": text("Only {megabytes} MB are free. Make room, for example with “sudo apt clean”."),
    "check.database": text("It is sound."),
    "check.no-database": text("There is none yet. The first start makes it."),
    "check.database-closed": text("{path} cannot be opened ({cause}). Make it yours with “sudo chown”."),
    "check.database-damaged": text(
        "{path} is damaged ({cause}). Stop the companion and run “companion backup”, which saves what can be read."
        " Then move the data folder aside, and restore that or an earlier backup."
    ),
    "check.database-newer": text("{path} was written by a newer release. Update the companion."),
    "check.permissions": text("The data folder can be written."),
    "check.unwritable": text("{path} cannot be written ({cause}). Make it yours, or choose another with --data."),
    "check.group": text("{path} may not be opened. Run “sudo usermod -aG {group} $USER” and log in again."),
    "check.power": text("The supply has held up since the Pi started."),
    "check.not-a-pi": text("Only a Raspberry Pi reports on its supply."),
    "check.power-unknown": text("vcgencmd failed ({cause}). Run “sudo usermod -aG video $USER” and log in again."),
    "check.undervoltage": text("The voltage is too low. Use the official supply, and a powered hub for the pods."),
    "check.undervoltage-earlier": text(
        "The voltage has dipped since the Pi started. Use the official supply, and a powered hub for the pods."
    ),
    "check.throttled": text("The Pi has slowed down to keep cool. Give its box air holes, or a fan."),
}

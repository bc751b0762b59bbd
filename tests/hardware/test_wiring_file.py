import pytest

from companion.cli.english import english
from hardware.errors import WiringError
from hardware.keys import NEXT, OK, UNDO, Key
from hardware.wiring import STANDARD, Wiring
from hardware.wiring_file import load

BUTTONS = "# Küche\n[buttons]\nok = [4, 5]\nnext = 6\nundo = 7\nactions = [[8, 9], [10]]\n\n[buzzer]\n"


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "wiring.toml").write_bytes(text if isinstance(text, bytes) else text.encode())
        return load(tmp_path / "wiring.toml")

    return read


def test_bare_sections_are_the_standard_wiring_and_absent_ones_are_unused(read):
    assert read("[matrix]\n[lights]\n[buzzer]") == STANDARD
    assert read("[lights]\npins = [22, 23]") == Wiring(lights=(22, 23))


@pytest.mark.parametrize(
    "saved",
    [
        BUTTONS,
        BUTTONS.encode("utf-8-sig"),
        BUTTONS.encode("utf-16"),
        BUTTONS.encode("utf-16-le"),
        BUTTONS.encode("utf-16-be"),
        BUTTONS.encode("cp1252"),
        BUTTONS.replace("Küche", "šťastný stůl").encode("cp1250"),
        BUTTONS.replace("Küche", "ボタンの配線表").encode("cp932"),
        BUTTONS.replace("Küche", "─── ★ ───"),
        BUTTONS.replace("6", "“GPIO6”").encode("cp1252"),
        BUTTONS.replace("Küche", "~*~*~*~*~\n# a_b_c.o.o.o.o"),
        BUTTONS.upper(),
        BUTTONS.title().replace("\n", " \n\n\t"),
        BUTTONS.replace("4", "GPIO4").replace("5", "05").replace("10", "BCM 10"),
        BUTTONS.replace("\n", "\r\n"),
        BUTTONS.replace("\n", "\r"),
        BUTTONS.replace(" ", "\N{NO-BREAK SPACE}"),
        BUTTONS.replace("6", "“GPIO6”").replace("7", '"7"').replace("10", "‘10’"),
    ],
)
def test_buttons_however_the_file_was_saved(read, saved):
    buttons = {Key(0, OK): 4, Key(1, OK): 5, NEXT: 6, UNDO: 7, Key(0, 0): 8, Key(0, 1): 9, Key(1, 0): 10}
    assert read(saved) == Wiring(buttons=buttons, buzzer=18)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("[matrix]\n\n[light]", "line 3: “light” is not one of the sections [matrix], [buttons]"),
        ("[matrix]\n# two seats\nrow = [12]", "line 3: [matrix] has no “row”; it takes rows, columns"),
        ("\nbuzzer = 18", "line 2: buzzer must be a section"),
        ("[lights]\npins = [\n  22,\n  38,\n  24,\n]", "line 4: “38” is not a usable pin"),
        ("[lights]\npins = [22, 1]", "line 2: “1” is not a usable pin"),
        ("[buzzer]\npin = true", "line 2: “True” is not a usable pin"),
        ("[buzzer]\npin = 1.8", "line 2: “1.8” is not a usable pin"),
        ("[buzzer]\npin = [17, 18]", "line 2: pin has 2 pins, and can have at most 1"),
        ("[matrix]\n[buttons]\nnext = 4", "line 3: GPIO 4 is already used for the standard columns of [matrix]"),
        ("[lights]\npins = [18]\n[buzzer]", "line 3: GPIO 18 is already used for the pins of [lights]"),
        ("matrix.columns = [4]\nmatrix.rows = []", "line 2: a matrix needs both rows and columns"),
        ("[buttons]\nactions = [4, 5]", "line 2: actions takes a list of pins for each"),
        ("[buttons]", "line 1: [buttons] needs at least one of"),
        ("[matrix]\nrows = [12, 13\n\n[lights]\n", "line 2: “rows = [12, 13” is not valid TOML"),
        ("[buzzer]\npin: 18", "line 2: “pin: 18” is not valid TOML"),
        ("[lights]\n[lights]", "line 2: “[lights]” is not valid TOML"),
        ("# nothing yet", "names no hardware"),
        ("[lights]\npins = []", "names no hardware"),
        ("#" * 20_000, "too large"),
        ("\n" * 1000 + "[light]", "too large"),
        ("[buzzer]\npin = " + "9" * 5000, "too large"),
        ("[buzzer]\npin = 0x" + "f" * 5000, "too large"),
        ("[buzzer]\npin" + ".a" * 1500 + " = 1", "line 2: pin takes pin numbers"),
    ],
    ids=lambda value: value[:30],
)
def test_a_mistake_is_named_with_its_line(read, text, said):
    with pytest.raises(WiringError) as refusal:
        read(text)
    assert said in english(refusal.value)


def test_a_file_that_is_not_there(tmp_path):
    with pytest.raises(WiringError, match="unreadable"):
        load(tmp_path / "wiring.toml")

"""Whatever comes down a pod's cable or lies in a wiring file. The Hypothesis profile sets how many examples."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.cli.english import english
from firmware.lines import LONGEST_LINE, Reader, line
from firmware.pod import Pod
from hardware.errors import WiringError
from hardware.keys import POD_COLUMNS
from hardware.pod_link import PodLink
from hardware.wiring_file import SETTINGS, USABLE_PINS, load

pytestmark = pytest.mark.slow

LINK = 7
ODD_WORDS = st.sampled_from(["", "-1", "1.5", "0x1", "*", "in", "9" * 60])
WORDS = st.integers(0, 9) | st.integers(0, 3000) | ODD_WORDS
LINES = st.one_of(
    st.builds(
        lambda verb, link, words: line(verb, link, *words),
        st.sampled_from(["HELLO", "PRESS", "HOLD", "KEYS", "LIGHT", "WHO", ""]),
        st.just(LINK) | WORDS,
        st.lists(WORDS, max_size=5),
    ),
    st.builds(line, st.just("PRESS"), st.just(LINK), st.integers(0, 3), st.integers(0, 9), st.integers(0, 3000)),
    st.builds(line, st.just("LIGHT"), st.just(LINK), st.integers(0, 3), WORDS, WORDS),
    st.binary(max_size=100),
)
PAUSES = st.sampled_from([0, 1, 30, 600, 2500])


def is_sound(sent):
    return len(Reader().read(sent)) == sent.count(b"\n") and all(len(each) < LONGEST_LINE for each in sent.split(b"\n"))


@given(st.lists(st.tuples(PAUSES, LINES), max_size=12))
def test_the_pi_takes_each_press_at_most_once_and_answers_only_with_printable_lines(arrivals):
    link, now = PodLink(), 1.0
    link.receive(line("HELLO", 1, "a1", LINK), now)
    for pause, received in arrivals:
        now += pause / 1000
        presses = link.receive(received, now)
        assert all(press.column in POD_COLUMNS and now - 3.6 < press.at <= now for press in presses)
        assert not (presses and link.receive(received, now))
        # Anything else could stop MicroPython, as 0x03 does.
        assert re.fullmatch(rb"([ -~]+\n)?", link.reply("in", now))


@given(st.lists(st.tuples(PAUSES, st.sets(st.integers(0, 7), max_size=3), LINES), max_size=12))
def test_a_pod_sends_only_sound_lines_and_only_presses_of_keys_that_were_down(moments):
    pod, now, pressed = Pod("e6614103e7452d2f", LINK), 0, set()
    pod.step(now, set(), line("LIGHT", LINK, 0, 5000, "in"))
    for pause, closed, received in moments:
        pressed |= closed
        now += pause + 5
        sent = pod.step(now - 5, closed, received) + pod.step(now, closed, b"")
        assert is_sound(sent)
        assert {int(words[3]) for words in Reader().read(sent) if words[0] in ("PRESS", "HOLD")} <= pressed


NAMES = st.sampled_from([*SETTINGS, *(name for names in SETTINGS.values() for name in names), "a.b", '""'])
VALUES = st.recursive(
    st.integers(-1, 30).map(str) | st.sampled_from(["GPIO4", '"5"', "true", "nan", "{}", "{a = 4}", "1979-05-27", "["]),
    lambda values: st.lists(values, max_size=4).map(lambda items: f"[{', '.join(items)}]"),
    max_leaves=6,
)
SECTIONS = st.sampled_from(list(SETTINGS)).flatmap(
    lambda section: st.lists(st.builds("{} = {}".format, st.sampled_from(SETTINGS[section]), VALUES), max_size=2).map(
        lambda settings: "\n".join([f"[{section}]", *settings])
    )
)
SLIPS = st.builds("[[{}]]".format, NAMES) | st.builds("{} = {}".format, NAMES, VALUES) | st.text(max_size=10)


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    return tmp_path_factory.mktemp("fuzz") / "wiring.toml"


@given(
    st.binary(max_size=40)
    | st.builds(
        lambda parts, encoding: "\n".join(parts).encode(encoding),
        st.lists(SECTIONS, max_size=3) | st.lists(SECTIONS | SLIPS, max_size=4),
        st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    )
)
def test_a_wiring_file_gives_each_pin_one_use_or_a_sentence(file, saved):
    file.write_bytes(saved)
    try:
        wiring = load(file)
    except WiringError as error:
        said = english(error)
    else:
        uses = [*wiring.rows, *wiring.columns, *wiring.buttons.values(), *wiring.lights, *filter(None, [wiring.buzzer])]
        assert len(uses) == len(wiring.pins & set(USABLE_PINS)) > 0
        return
    assert re.match(rf"{re.escape(str(file))}(, line \d+: | names no hardware| is not text)", said)

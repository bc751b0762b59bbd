"""Finding the header among the chips. The emulated Pi does the same through the real lgpio."""

import os
import sys
from types import SimpleNamespace

import pytest

from companion.cli.english import english
from hardware import gpio_chips
from hardware.errors import PinError

OTHER = "gpio-brcmstb@107d508500"


@pytest.fixture
def find(tmp_path, monkeypatch):
    def find(labels):
        for number in labels:
            (tmp_path / f"gpiochip{number}").touch()
        opened = []
        lgpio = SimpleNamespace(
            gpiochip_open=lambda number: opened.append(number) or number,
            gpio_get_chip_info=lambda handle: [0, 54, f"gpiochip{handle}", labels[handle]],
            gpiochip_close=opened.remove,
        )
        monkeypatch.setitem(sys.modules, "lgpio", lgpio)
        monkeypatch.setattr(gpio_chips, "DEVICES", tmp_path)
        try:
            return gpio_chips.header_chip()
        finally:
            assert opened == []

    return find


@pytest.mark.parametrize(
    ("labels", "header"),
    [
        ({0: "pinctrl-bcm2711", 1: "raspberrypi-exp-gpio"}, 0),
        ({0: OTHER, 1: OTHER, 4: "pinctrl-rp1"}, 4),
        ({0: OTHER, 4: OTHER, 11: OTHER, 15: "pinctrl-rp1"}, 15),
    ],
)
def test_the_header_is_found_whatever_its_number(find, labels, header):
    assert find(labels) == header


def test_no_other_chip_is_taken_for_it(find):
    with pytest.raises(PinError) as refused:
        find({0: OTHER})
    assert "No GPIO chip here is a Raspberry Pi’s header" in english(refused.value)


def test_a_chip_that_may_not_be_opened_is_named_with_the_remedy(find, monkeypatch):
    monkeypatch.setattr(os, "access", lambda path, _mode: path.name != "gpiochip15")
    with pytest.raises(PinError) as refused:
        find({0: OTHER, 15: "pinctrl-rp1"})
    assert "gpiochip15 may not be opened. Run “sudo usermod -aG gpio $USER”" in english(refused.value)

"""From Home to the first destiny, and the secrecy of the deal on the way."""

import logging
import re
import shutil
from contextlib import closing
from dataclasses import replace
from unittest.mock import patch

import pytest
from playwright.sync_api import expect

from companion.devices.buttons.lights import glow
from companion.games.cosmic.aliens import ALIENS
from companion.games.cosmic.rules import draft
from tests.room import FakeClock, Room
from tests.server import PHONE
from tests.verbs import fresh
from tests.web import browsing, home
from tests.web.scenes import end
from tests.web.test_secrecy import contents, impersonal
from tests.web.waiting import follow, pause

PLAYERS = ("Ann", "Bo", "Cy")
SEED = 7_654_321_987_654_321


def asked(host, seat, key=None):
    return next(prompt for prompt in host.state(key)["prompts"] if (prompt["kind"], prompt["seat"]) == ("alien", seat))


def hand(host, seat, key=None):
    return [option["id"] for option in asked(host, seat, key)["options"]]


def choose(host, seat, key=None, nth=0):
    prompt = asked(host, seat, key)
    host.call("/api/answers", fresh(prompt=prompt["id"], choice=prompt["options"][nth]["id"]), key)
    return prompt["options"][nth]["id"]


def deal(room, seed=SEED, **options):
    with patch("secrets.randbits", return_value=seed):
        room.new_game(PLAYERS, "cosmic", deal_aliens=2, **options)


def options(room):
    return room.table.snapshot.running_game.record.options


# Secrecy

# What happens after Ann has chosen. Each gives any further keys that may then look.
SEQUELS = {
    "undone and redone": lambda room: [],
    "claimed": lambda room: [room.claim(0)],
    "left without a phone": lambda room: room.call("/api/seats/0/release", {}) and [],
    "shelved": lambda room: room.new_game(PLAYERS) and room.request("/games/1/resume", {}) and [room.claim(0)],
}


def all_that_others_get(path, anns, pick, sequel, log):
    """Ann's hand is `anns`, and all else is as the seed has it. Bo has a phone, and Cy has none."""
    dealt = draft.dealt

    def stacked(unstacked, seed):
        fair = dealt(unstacked, seed)
        return fair.with_hand(0, replace(fair.hands[0], aliens=anns)) if seed == SEED else fair

    with closing(Room(path, FakeClock())) as room, patch.object(draft, "dealt", stacked):
        ann, bo = (room.call("/join", {"name": name}, room.table.snapshot.keyring.guest)["key"] for name in PLAYERS[:2])
        deal(room)
        keyring, seen = room.table.snapshot.keyring, []
        keys = [room.key, bo, keyring.display, keyring.guest]
        assert hand(room, 0, ann) == list(anns)
        for guess in ("virus", "zombie"):
            refused = room.request("/api/answers", fresh(prompt=asked(room, 0)["id"], choice=guess))
            by_next = room.request("/api/next", fresh(answers={asked(room, 0)["id"]: guess}))
            seen += [refused.status_code, refused.text, by_next.status_code, by_next.text]
        choose(room, 2)
        choose(room, 0, ann, pick)

        def look(addresses):
            for key in keys:
                found = {url: browsing.fetch(room, url, key) for url in addresses} or browsing.everything(room, key)
                seen.extend((url, reply.status_code, impersonal(room, body)) for url, (reply, body) in found.items())
            seen.append([glow(room.table.snapshot.running_game, seat) for seat in range(3)])

        if sequel is SEQUELS["undone and redone"]:
            look(())
        keys += sequel(room)
        for move in ("undo", "undo", "redo", "redo"):
            look(("/live", "/api/state", "/cosmic/seats/0/hand", "/cosmic/question?slot=alien@0"))
            room.request(f"/api/{move}", fresh(revision=room.state()["revision"]))
        look(("/backup", "/export.json", "/export.csv"))
        seen.append(log.messages)
        log.clear()
        return seen


@pytest.mark.slow
@pytest.mark.parametrize("sequel", SEQUELS.values(), ids=SEQUELS)
def test_others_get_the_same_bytes_whatever_was_dealt_and_chosen(tmp_path, sequel, caplog, monkeypatch):
    caplog.set_level(logging.DEBUG, "companion")
    disk = shutil.disk_usage(tmp_path)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: disk)
    one = all_that_others_get(tmp_path / "one", ("virus", "macron"), 0, sequel, caplog)
    other = all_that_others_get(tmp_path / "other", ("zombie", "tick-tock"), 1, sequel, caplog)
    assert one[0] == 403
    assert [mine[:2] for mine, theirs in zip(one, other, strict=True) if mine != theirs] == []


def test_the_table_sees_only_the_aliens_of_a_seat_without_a_phone_and_a_display_none(room):
    deal(room)
    borrowed = hand(room, 0)
    assert len(borrowed) == 2
    assert room.request("/cosmic/seats/0/hand", key=room.table.snapshot.keyring.display).status_code == 403
    assert not any(name in room.request("/").text for name in borrowed)
    ann = room.claim(0)
    assert hand(room, 0) == []
    assert hand(room, 0, ann) != borrowed
    assert room.state()["notices"] == ["Ann has joined by phone."]


def test_new_keys_do_not_hand_the_phones_aliens_to_the_table(room):
    deal(room)
    held = hand(room, 0, room.claim(0))
    room.key = room.table.renew_keys().result().keyring.table
    assert len(hand(room, 0)) == 2
    assert hand(room, 0) != held


def test_an_undone_reveal_deals_again(room):
    deal(room)
    before = [hand(room, seat) for seat in range(3)]
    for seat in range(3):
        choose(room, seat)
    assert all(prompt["required"] for prompt in room.undo()["prompts"])
    assert all(hand(room, seat) != held for seat, held in enumerate(before))


def test_a_deal_outlasts_a_restart(room):
    deal(room)
    ann = room.claim(0)
    choose(room, 0, ann)
    before = room.state(ann)["prompts"]
    room.restart()
    assert room.state(ann)["prompts"] == before


@pytest.mark.parametrize("revealed", [False, True])
def test_no_seed_is_in_a_backup_and_a_restore_deals_from_a_new_one(room, tmp_path, revealed):
    deal(room)
    chosen = [choose(room, seat) for seat in range(3 if revealed else 1)]
    backup = room.request("/backup").data
    assert set(re.findall(rb'seed\\":(\d+)', contents(backup))) <= {b"0"}
    assert str(SEED).encode() not in contents(backup)
    with closing(Room(tmp_path / "other", FakeClock())) as other:
        assert other.request("/restore", data=backup).status_code == 200
        if revealed:
            assert [player["aliens"][0]["id"] for player in other.state()["view"]["players"]] == chosen
            other.undo()
        assert other.table.snapshot.running_game.state.draft.seed not in (0, SEED)


# Home


def test_home_suggests_a_deal_at_encounters_and_remembers_the_boxes_and_bans(room):
    room.arrive(*PLAYERS)
    room.start_from_home("cosmic", **{"box/conflict": True, "box/storm": True, "ban/virus": True, "hazards": True})
    first = options(room)
    assert (first["depth"], first["deal_aliens"], first["face_down"], first["hazards"]) == ("encounters", 2, True, True)
    room.start_from_home("race")
    room.restart()
    room.start_from_home("cosmic", **{"box/conflict": False})
    assert [options(room)[name] for name in ("boxes", "banned", "hazards")] == [["storm"], ["virus"], False]


def test_a_rematch_deals_again_and_not_what_was_played_lately(room):
    room.arrive(*PLAYERS)
    room.start_from_home("cosmic", played_lately=[])
    played = []
    for game in (1, 2, 3):
        assert not {name for seat in range(3) for name in hand(room, seat)} & set(played)
        played = [choose(room, seat) for seat in range(3)] + played
        end(room, "awarded", winners=[0])
        room.call(f"/games/{game}/rematch", fresh())
        assert options(room)["played_lately"] == played


def test_start_says_why_no_deal_can_be_made(room):
    room.arrive(*"ABCDEFGH")
    room.call("/home/choose", fresh(game="cosmic", changes={"deal_aliens": 3, "first_game": True}))
    assert "This deal needs 24 aliens" in room.request("/").text


def test_every_entry_can_be_looked_up_without_a_game(room):
    addresses = re.findall(r'data-sheet="(/cosmic/look-up/[^"]+)"', room.request("/cosmic/look-up").text)
    kinds = [address.rpartition("/")[2].partition("-")[0] for address in set(addresses)]
    assert [kinds.count(kind) for kind in ("alien", "hazard", "tech", "artifact")] == [len(ALIENS), 43, 45, 16]
    assert {room.request(address.replace("&#39;", "'")).status_code for address in addresses} == {200}


# In a browser


def arrive(server, names):
    for name in names:
        server.open("/home/add", fresh(name=name)).close()


def test_five_phones_get_from_home_to_the_first_destiny_in_three_taps_each_and_the_tablet_in_six(new_server, open_page):
    server, names = new_server(), ("Marta", "Ben", "Kenji", "Priya", "Olga")
    arrive(server, names)
    tablet = open_page(f"{server.url}/?key={server.key}")
    phones = [open_page(tablet.get_attribute("#home-join", "href"), PHONE) for _ in names]
    taps = dict.fromkeys((tablet, *phones), 0)

    def tap(control, how=lambda control: control.click()):
        taps[control.page] += 1
        pause(server, control.page)
        how(control)

    for phone, name in zip(phones, names, strict=True):
        tap(phone.get_by_role("button", name=name), follow)
    tap(tablet.locator("#new-cosmic"))
    expect(tablet.locator("#start")).to_contain_text("Cosmic")
    tap(tablet.locator("#start"), follow)
    chosen = []
    for phone in phones:
        card = phone.locator("[data-mark]").last
        chosen.append(ALIENS[card.get_attribute("data-mark")].name)
        tap(card)
        tap(phone.get_by_role("button", name=f"Play {chosen[-1]}"))
    expect(tablet.locator("#moment .alien-name")).to_have_text(chosen)
    tap(tablet.locator("#moment > :first-child"))
    expect(tablet.locator(".flare-list li")).to_have_count(10)
    tap(tablet.locator("#who-starts"))
    tap(tablet.locator("#sheet").get_by_role("button", name="Kenji"))
    expect(tablet.locator("[data-kind=destiny]")).to_be_visible()
    assert (server.state()["view"]["offense"], list(taps.values())) == (2, [5, 3, 3, 3, 3, 3])


def test_a_borrowed_tablet_shows_the_aliens_only_while_the_button_is_held(server, open_page):
    server.new_game(("Ida", "Jo", "Kim"), "cosmic", deal_aliens=2)
    tablet = open_page(f"{server.url}/?key={server.key}")
    names = [ALIENS[name].name for name in hand(server, 1)]
    tablet.click("#chooser-1 .borrow")
    shown = tablet.locator(".alien-name:visible")
    tablet.locator("#peek").click(trial=True)
    expect(shown).to_have_count(0)
    tablet.mouse.down()
    expect(shown).to_have_text(names)
    tablet.mouse.up()
    expect(shown).to_have_count(0)
    tablet.get_by_role("button", name="Play number 2").click()
    expect(tablet.locator("#chooser-1")).to_contain_text("Has chosen")
    expect(tablet.locator("#sheet")).to_be_hidden()
    choose(server, 0)
    choose(server, 2)
    assert server.state()["view"]["players"][1]["aliens"][0]["name"] == names[1]


def test_choosing_by_name_warns_before_it_takes_another_players_alien(new_server, open_page):
    server = new_server()
    arrive(server, PLAYERS)
    tablet = open_page(f"{server.url}/?key={server.key}")
    home.choose(server, tablet, "cosmic", "By name")
    tablet.click("#options")
    tablet.click("#crew-0")
    tablet.click("[data-pick-alien=virus]")
    expect(tablet.locator("[data-chooser]")).to_have_text("Bo")
    tablet.click("[data-pick-alien=virus]")
    expect(tablet.locator("#confirm")).to_contain_text("Ann has Virus")
    tablet.get_by_role("button", name="Do it anyway").click()
    expect(tablet.locator("[data-chooser]")).to_have_text("Cy")
    tablet.click("[data-pick-alien=fungus]")
    expect(tablet.locator(".crew b")).to_have_text(["Alien…", "Virus", "Fungus"])
    expect(tablet.get_by_role("button", name="Incursion")).to_have_attribute("aria-pressed", "true")


def test_a_warning_is_one_tap_and_its_hazard_stays_in_view(server, open_page):
    server.new_game(PLAYERS, "cosmic", depth="encounters", boxes=["conflict"], hazards=True)
    server.answer("destiny", "player:1")
    tablet = open_page(f"{server.url}/?key={server.key}")
    tablet.get_by_role("button", name="Hazard warning").click()
    tablet.locator("#sheet").get_by_role("button", name="Witness").click()
    server.correct(kind="turn", offense=1)
    tablet.click("#hazard-witness")
    expect(tablet.locator("#sheet")).to_contain_text("Nobody is without a power")

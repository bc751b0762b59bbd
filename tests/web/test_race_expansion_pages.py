import pytest
from playwright.sync_api import expect

from companion.table.keys import Keyring
from tests.server import PHONE
from tests.web.scenes import at_war
from tests.web.test_race_pages import phone, tablet
from tests.web.waiting import pause, shown


def test_a_takeover_is_declared_defended_and_told_with_both_sums(server, open_page):
    at_war(server, ["Ann", "Bo"])
    server.answer("action", "settle", "settle")
    table, bo = open_page(f"{server.url}/?key={server.key}"), phone(server, open_page, 1)
    table.click("#seat-0 [data-topic=takeover]")
    expect(table.locator("#sheet .option")).to_have_text(
        "Rebel OutpostAttack Bo with Imperium Seat: 8 against 6 so far"
    )
    table.click("#sheet .option")
    expect(table.locator("#seat-0 .line")).to_have_text(
        "Attack 8 · defense 9 So far: Bo holds Rebel Outpost against Ann"
    )
    expect(bo.locator(".attacked .name")).to_have_text("Rebel Outpost")
    bo.get_by_role("button", name="Pass").click()
    expect(bo.locator(".line")).to_have_text("Add military to the defense? The defense holds, 9 against 8")
    bo.get_by_role("button", name="Add nothing").click()
    expect(table.locator(".race-takeover section > b")).to_have_text(["8", "6"])
    expect(table.locator(".race-takeover section").first).to_contain_text("Drop Ships +3")
    expect(table.locator(".race-takeover h2")).to_have_text("Ann takes Rebel Outpost from Bo")
    expect(table.locator("#seat-0 [data-card=rebel-outpost]")).to_have_count(1)


def test_a_prestige_action_from_a_phone_and_a_search_from_the_tablet(server, open_page):
    at_war(server, ["Ann", "Bo"])
    table, ann = tablet(server, open_page), phone(server, open_page)
    table.click("#seat-0 .seat-head")
    table.get_by_role("group", name="Prestige").get_by_label("One more").click()
    expect(table.locator("#seat-0 .prestige")).to_have_attribute("aria-label", "Prestige: 1, the leader")
    table.keyboard.press("Escape")
    ann.click(".prestige-card")
    ann.click("#option-prestige-explore-5")
    table.click("#tap-picks")
    table.click("[data-seat='1'] .prestige-card")
    table.click("#option-search")
    expect(table.locator("#seat-1 .gist")).to_have_text("How did the search go?")
    table.get_by_role("button", name="Found a card", exact=True).click()
    expect(ann.locator(".gist")).to_have_text("See 13, keep 2")
    expect(ann.locator(".prestige")).to_have_attribute("aria-label", "Prestige: 0")
    assert [server.seat(seat)["prestige_card_spent"] for seat in (0, 1)] == [True, True]


def test_the_owner_of_psi_crystal_world_sees_the_others_picks_and_then_picks(server, open_page):
    at_war(server, ["Ann", "Bo"])
    server.correct(kind="add-card", seat=1, card="psi-crystal-world")
    bo = open_page(f"{server.url}/?key={server.claim(1)}", PHONE)
    expect(bo.locator(".gist")).to_have_text("picks last")
    expect(bo.locator("[data-action]")).to_have_count(0)
    server.answer("action", "develop")
    expect(bo.locator(".race-reveal")).to_contain_text("Bo picks last")
    bo.click(".race-reveal")
    expect(bo.locator(".phases li:not(.skipped) b")).to_have_text("Develop")
    bo.click("[data-action=produce]")
    expect(bo.locator(".race-reveal h2")).to_have_text(["Develop", "Produce"])


def test_a_goal_is_swapped_and_given_by_hand(server, open_page):
    server.race(sets=["gathering_storm"], expansions=True, goals=["budget-surplus", "greatest-military"])
    table = tablet(server, open_page)
    expect(table.locator(".goal").last).to_contain_text("Bo 2/6")
    table.click("#name-goals")
    table.click("#option-budget-surplus")
    table.click("#option-system-diversity")
    shown(server, table)
    table.click("#draw-goals")
    table.click("#goals-done")
    expect(table.locator(".goal")).to_have_count(6)
    pause(server, table)
    table.get_by_role("button", name="System Diversity").click()
    table.locator("#goal-system-diversity").get_by_role("button", name="Bo").click()
    expect(table.locator("#seat-1 .score")).to_have_text("4")


@pytest.mark.usefixtures("fonts")
def test_a_small_tablet_keeps_next_when_the_goals_were_skipped_and_shows_a_discount_beside_military(server, open_page):
    server.new_game(["Ann", "Barbora", "Cyril", "Daiki", "Eva"], sets=["gathering_storm"], expansions=True, goals=[])
    server.answer("start-world", "old-earth", "earths-lost-colony", "alpha-centauri", "epsilon-eridani", "new-sparta")
    server.answer("action", "settle", *["produce"] * 4)
    table = open_page(f"{server.url}/?key={server.key}", (1024, 768))
    expect(table.locator(".race-buttons .primary")).to_have_id("next")
    expect(table.locator("#name-goals")).to_be_visible()
    expect(table.locator("#seat-2 .line").get_by_text("Pay 1 less")).to_be_in_viewport(ratio=0.9)


@pytest.mark.usefixtures("fonts")
def test_undo_stays_where_it_is_beside_goals_when_redo_and_next_appear(server, open_page):
    server.race(sets=["gathering_storm"], expansions=True, goals=True)
    server.answer("action", "settle", "settle")
    server.next()
    table = open_page(f"{server.url}/?key={server.key}", (1024, 768))
    before = table.locator("#undo").bounding_box()
    server.undo()
    expect(table.locator("#redo b")).to_be_in_viewport()
    assert table.locator("#undo").bounding_box() == before


@pytest.mark.usefixtures("fonts")
def test_the_display_keeps_a_name_whole_beside_prestige_and_unfolds_a_line_that_was_too_long(server, open_page):
    at_war(server, ["Barbora", "Bo"])
    server.correct(kind="prestige", seat=0, value=12)
    key = Keyring({"table": server.key}).display
    display = open_page(f"{server.url}/?key={key}", (1920, 1080))
    assert display.locator(".who bdi").first.evaluate("name => name.scrollWidth <= name.clientWidth")
    line = display.locator(".line").first
    for text, folded in (("word " * 200, True), ("Pass", False)):
        line.locator(".gist").evaluate("(gist, text) => (gist.textContent = text)", text)
        display.evaluate("dispatchEvent(new Event('resize'))")
        assert ("fit-1" in line.get_attribute("class")) == folded

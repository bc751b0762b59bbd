"""Cosmic Encounter in Chromium."""

import re

from playwright.sync_api import expect

from tests.server import PHONE, until
from tests.web import home
from tests.web.cosmic_verbs import NAMES, Finger, Game
from tests.web.waiting import double_tap, follow, shown, timers_stopped

# Chromium paints in software here, so every pixel and every frame of an animation costs processor time.
CHEAP = {"device_scale_factor": 0.25, "reduced_motion": "reduce"}
# Notes the pitch of every tone that a page plays.
LISTEN = """() => {
  window.tones = [];
  const start = OscillatorNode.prototype.start;
  OscillatorNode.prototype.start = function (at) { tones.push(this.frequency.value); start.call(this, at); };
}"""
# What scrolls, lies off the screen or is too small to tap.
MISFITS = """() => [
  ...[document.documentElement, ...document.querySelectorAll(".party, .middle, .worlds-room, .warp")]
    .filter((part) => part.scrollHeight > part.clientHeight + 1 || part.scrollWidth > part.clientWidth + 1),
  ...[...document.querySelectorAll("#main button")].filter((button) => button.offsetParent).filter((button) => {
    const box = button.getBoundingClientRect();
    return box.right > innerWidth || box.bottom > innerHeight || Math.min(box.width, box.height) < 43.5;
  }),
].map((part) => part.id || part.className || part.tagName)"""


def tablet(server, open_page, *size, **options):
    return open_page(f"{server.url}/?key={server.key}", *size, **CHEAP, **options)


def phone(server, open_page, seat):
    return open_page(f"{server.url}/?key={server.claim(seat)}", PHONE, **CHEAP, has_touch=True)


def attack(finger, game, planet, cards, allies=()):
    finger.aim(game, planet)
    finger.choose("ships:2")
    for seat, side in allies:
        finger.join(seat, side)
    finger.next()
    finger.reveal(*cards)
    finger.next()


def test_five_players_play_to_a_shared_win_with_a_deal_made_and_a_deal_run_out(server, open_page):
    game = Game(server, 5, depth="full", deal_seconds=120, planets=4)
    page = tablet(server, open_page)
    page.goto(f"{server.url}/games")
    finger = Finger(server, page)
    for control in (f"[data-name={NAMES[4]}]", "#colour-white", "#sheet [data-close]", "#options"):
        home.tap(server, page.locator(control).first)
    home.tap(server, page.get_by_role("button", name="By name"))
    home.tap(server, page.locator("[data-alien]").first)
    for seat, typed in enumerate(["clon", "orakle", "no power", "warior", "the claw"]):
        expect(page.locator("[data-chooser]")).to_have_text(NAMES[seat])
        page.fill("[data-search]", typed)
        page.keyboard.press("Enter")
    expect(page.locator("[data-alien] b")).to_have_text(["Clone", "Oracle", "Alien…", "Warrior", "The Claw"])
    home.tap(server, page.get_by_role("button", name="Done"))
    home.start(server, page)
    home.tap(server, page.locator("#who-starts"))
    home.tap(server, page.locator("#sheet").get_by_role("button", name=NAMES[0]))
    expect(page.locator("#seat-4.white .pips i")).to_have_count(4)
    page.evaluate(LISTEN)

    # Ann and Bo land together, and Ann deals with Daiki, who gets a card for it.
    attack(finger, game, "green1", (30, 4), [(1, "offense")])
    expect(page.locator(".colonies b")).to_have_text(["1", "1", "0", "0", "0"])
    finger.next()
    attack(finger, game, "yellow1", ("negotiate", "negotiate"))
    finger.tap("#agree-0")
    finger.tap("#agree-3")
    finger.planet("yellow2")
    finger.choose("give:0")
    finger.next()
    finger.next()
    expect(page.locator("#banner")).to_contain_text("Ann gets a colony in Daiki’s system · Ann gives 1 card")
    finger.next()

    # Bo lands twice, once with Ann.
    attack(finger, game, "green2", (20, "negotiate"), [(0, "offense")])
    finger.next()
    attack(finger, game, "white1", (12, 6))
    finger.next()

    # Cyril regroups, and lets the time for a deal with Esperanza run out.
    finger.next()
    attack(finger, game, "white2", ("negotiate", "morph"))
    page.evaluate("tones.length = 0")
    server.wind(120)
    page.wait_for_selector("#time-up", state="attached")
    assert 220 in page.evaluate("tones")
    finger.next()
    for planet in ("white2", "white3", "white3"):
        finger.planet(planet)
    assert [player["warp"] for player in server.state()["view"]["players"]][2::2] == [4 + 4 - 1 + 3, 4 + 3]
    finger.next()

    expect(page.locator(".could-end")).to_be_visible()
    attack(finger, game, "green3", (40, 0), [(0, "offense"), (1, "offense")])
    finger.next()
    expect(page.locator("#verdict")).to_have_text("Ann and Bo win together")
    assert server.state()["finished"]
    expect(page.locator("#full-result")).to_have_attribute("href", re.compile(r"^/history/\d+$"))


def test_the_eight_player_board_fits_a_small_tablet_in_every_phase(server, open_page):
    aliens = ["virus", "philanthropist", "zombie", "anti-matter", "macron", "warrior", "healer", "human"]
    game = Game(server, 8, aliens=aliens)
    for seat, colour in enumerate(game.each("colour")):
        game.move(seat, f"{colour}1", "blue2")
        game.move(seat, f"{colour}3", "warp")
    page = tablet(server, open_page, (1024, 768))

    def fits():
        shown(server, page)
        assert page.evaluate(MISFITS) == [], game.view["stage"]

    for step in (
        server.next,
        lambda: game.tell("destiny", "planet:blue2"),
        lambda: game.tell("launch", "planet:red2"),
        lambda: game.tell("launch", "ships:3"),
        lambda: game.tell("ally", "defense", 2),
        lambda: [game.tell("ally", ("offense:3", "defense:3")[seat % 2], seat) for seat in range(3, 8)],
        server.next,
        lambda: game.reveal(0, 40),
        server.next,
        server.next,
        server.next,
        lambda: game.start_deal("green2"),
        lambda: [game.tell("deal", "agree") for _ in range(2)],
    ):
        fits()
        step()
    fits()
    assert game.prompts("terms")


def test_a_phone_shares_the_countdown_and_walks_away_only_by_holding(server, open_page):
    game = Game(server, deal_seconds=600)
    table, own = tablet(server, open_page), phone(server, open_page, 1)
    table.click("#corrections")
    expect(table.locator("#sheet")).to_be_visible()
    game.start_deal()
    expect(table.locator("#sheet")).to_be_hidden()
    expect(own.locator("[data-digits]")).not_to_have_text("600")
    server.wind(23)
    table.click("#pause")
    expect(own.locator(".countdown.paused")).to_be_visible()
    for page in (table, own):
        expect(page.locator("[data-digits]")).to_have_text("577")

    with timers_stopped(own):
        own.tap("#walk-away")
    expect(own.locator("#toast")).to_contain_text("Keep the button pressed")
    assert game.prompts("deal")
    own.hover("#walk-away")
    own.mouse.down()
    until(lambda: game.prompts("lose"))
    own.mouse.up()
    for _ in range(3):
        Finger(server, own).planet("blue4")
    assert game.each("warp") == [0, 3, 0]


def test_a_zap_a_reinforcement_a_flare_and_a_changed_answer_all_move_the_totals(server, open_page):
    game = Game(server, aliens=["virus", "clone", "mind"])
    game.launch()
    game.reveal(6, 10)
    page = tablet(server, open_page)
    finger, totals = Finger(server, page), page.locator(".total")
    expect(page.locator("#side-offense .sum")).to_have_text("06 × 3")
    finger.tap("#zap-0")
    expect(totals).to_have_text(["9", "14"])

    finger.open("#reinforce-offense")
    finger.choose("offense:5", '#sheet [data-seat="0"]')
    finger.open("#plays")
    finger.open("#tab-1")
    expect(page.locator("#tab-1.current")).to_be_visible()
    finger.tap("#flare")
    finger.tap("text=Clone flare, super")
    finger.tap("[data-side=defense] >> text=−1")
    expect(totals).to_have_text(["14", "13"])

    finger.open("#change")
    finger.tap("#sheet [data-kind=launch]")
    finger.choose("ships:1")
    expect(totals).to_have_text(["12", "13"])
    finger.open("#side-offense")
    expect(page.locator("#sheet .working b")).to_have_text(["6", "+1", "+5", "12"])
    finger.open("#sheet summary")
    finger.choose("attack:17", "#sheet")
    expect(page.locator("#banner h2")).to_have_text("Offense leads by 10")

    finger.open("#planets")
    finger.open("#see-green1")
    finger.open('#sheet [data-seat="2"] >> text=Move…')
    finger.tap("#move-red5")
    assert game.each("colonies") == [0, 0, 1]


def test_a_catch_up_is_shown_before_it_is_applied_and_one_undo_takes_it_back(server, open_page):
    game = Game(server)
    game.launch()
    before = game.view
    page = tablet(server, open_page)
    finger = Finger(server, page)
    finger.open("#corrections")
    finger.open("#catch-up")
    for button, drawn in (("turn-2", ".current"), ("catch-up-blue2", ".chosen"), ("holds-0", ".holds")):
        finger.open(f"#{button}")
        page.wait_for_selector(f"#{button}{drawn}:focus")
    finger.open("#holds-1")
    expect(page.locator(".differences li")).to_contain_text(["Cyril’s turn begins", "Bo: 4 ships to the warp"])
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Go back").click()
    assert game.view == before
    finger.tap("#apply")
    assert (game.view["offense"], game.each("colonies"), game.each("warp")) == (2, [1, 0, 0], [0, 4, 0])
    finger.tap("#undo")
    assert game.view == before


def test_light_keeps_colonies_lost_powers_the_clock_and_the_win(server, open_page):
    game = Game(server, depth="light", planets=4, aliens=["virus", "clone", "mind"])
    page = tablet(server, open_page)
    finger = Finger(server, page)
    finger.tap("#power-1")
    expect(page.locator("#power-1")).to_contain_text("Power lost")
    finger.choose("deal:2")
    finger.tap("#agree-2")
    finger.tap("#agree-0")
    for button in ["#plus-0", "#minus-0", *["#plus-2"] * 4]:
        finger.tap(button)
    finger.next()
    expect(page.locator("#verdict")).to_have_text("Cyril wins")
    assert game.each("colonies") == [0, 0, 4]


def test_the_clock_on_the_home_page_needs_no_game_and_sounds_at_ten_seconds_and_at_zero(new_server, open_page):
    server = new_server()
    page = tablet(server, open_page)
    page.clock.install()
    page.reload()
    follow(page.locator("#deal-clock"))
    page.evaluate(LISTEN)
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    page.click("#run")
    expect(page.locator("body.audible")).to_be_attached()
    page.clock.set_system_time("2040-01-01")
    page.clock.fast_forward(49_500)
    expect(page.locator(".countdown:not(.urgent) [data-digits]")).to_have_text("11")
    assert page.evaluate("tones") == []
    page.clock.fast_forward(1000)
    expect(page.locator(".countdown.urgent [data-digits]")).to_have_text("10")
    assert page.evaluate("tones") == [880, 880]
    page.clock.fast_forward(10_000)
    expect(page.locator(".countdown.zero .at-zero")).to_be_visible()
    assert page.evaluate("tones")[2:] == [440, 330, 220]
    assert server.state()["game"] is None


def test_a_double_tap_answers_one_question_but_may_send_two_ships(server, open_page):
    game = Game(server, 5, aliens=[None, "loser", None, None, None])
    page = tablet(server, open_page, (1024, 768), has_touch=True)
    double_tap(server, page, '[data-choice="player:1"]')
    assert game.view["target"] is None
    double_tap(server, page, "[data-planet=blue2]")
    assert game.each("gate")[0] == 0
    double_tap(server, page, "[data-planet=red1]")
    assert game.each("gate")[0] == 2
    double_tap(server, page, '[data-choice="ships:4"]')
    assert game.view["answers"][-1]["kind"] == "launch"
    Finger(server, page).next()
    double_tap(server, page, '[id="offer-power:loser@1"]')
    assert game.view["answers"][-1]["kind"] == "power:loser"

    # Nor does it pass an alien on to the next player.
    page.goto(f"{server.url}/games")
    for control in ("#options", "[data-alien]"):
        home.tap(server, page.locator(control).first)
    double_tap(server, page, "[data-pick-alien=clone]")
    expect(page.locator("[data-chooser]")).to_have_text("Bo")
    page.evaluate("page.sheet.open('/home/options')")
    expect(page.locator("[data-alien] b").first).to_have_text("Clone")


def test_ships_picked_for_the_amoeba_are_marked_and_count(server, open_page):
    game = Game(server, aliens=["amoeba", None, None])
    game.launch()
    server.next()
    page = tablet(server, open_page)
    finger = Finger(server, page)
    finger.open('[id="offer-power:amoeba@0"]')
    for _ in range(2):
        finger.tap("#sheet [data-planet=red5]")
    expect(page.locator("#sheet [data-planet=red5] .mark")).to_have_text("−2")
    finger.choose("done", "#sheet")
    finger.choose("attack:10", "#side-offense")
    expect(page.locator("#side-offense h2")).to_have_text("Attack 10")
    finger.choose("attack:10", "#side-defense")
    expect(page.locator(".total")).to_have_text(["15", "14"])


def refereed(server):
    """As Home starts it for a group with a box."""
    aliens = ["virus", "zombie", "human", "macron", "mind"]
    return Game(server, 5, depth="encounters", face_down=True, boxes=["incursion"], aliens=aliens)


def check_refereed(game, table):
    expect(table.locator(".total")).to_have_text(["22", "21"])
    expect(table.locator(".task")).to_have_text(
        [
            re.compile(r"Ann\s+New colony: land 2 ships"),
            re.compile(r"Bo\s+3 ships are spared, and go home"),
            re.compile(r"Cyril\s+New colony: land 2 ships"),
            re.compile(r"Daiki\s+1 ship to the warp"),
        ]
    )
    assert game.each("colonies") == [1, 0, 1, 0, 0]


def test_an_encounter_with_two_allies_and_a_kicker_takes_at_most_twelve_taps(server, open_page):
    game = refereed(server)
    finger = Finger(server, tablet(server, open_page))
    finger.choose("player:1")
    finger.choose("ships:2", "#side-offense")
    finger.choose("ships:3", "#side-defense")
    finger.join(2, "offense", 2)
    finger.join(3, "defense", 1)
    finger.next()
    finger.choose("times:2", "#side-offense")
    finger.reveal(4, 14)
    finger.next()
    check_refereed(game, finger.page)
    finger.next()
    assert game.view["stage"] == "start"
    assert finger.taps <= 12


def test_the_base_game_shows_no_kickers_and_two_negotiates_ask_for_no_reinforcements(server, open_page):
    Game(server, 3, depth="encounters", boxes=[])
    finger = Finger(server, tablet(server, open_page))
    finger.choose("player:1")
    finger.next()
    finger.next()
    expect(finger.page.locator("#side-offense .negotiate")).to_be_visible()
    expect(finger.page.locator("#side-offense .kicker")).to_have_count(0)
    for side in ("offense", "defense"):
        finger.choose("negotiate", f"#side-{side}")
    expect(finger.page.get_by_role("button", name="Start the clock")).to_be_visible()
    expect(finger.page.get_by_text("Any reinforcements?")).to_have_count(0)


def test_with_a_phone_each_it_takes_at_most_four_taps_on_any_device(server, open_page):
    game = refereed(server)
    table = Finger(server, tablet(server, open_page))
    ann, bo, cyril, daiki, esperanza = phones = [Finger(server, phone(server, open_page, seat)) for seat in range(5)]
    table.choose("player:1")
    expect(ann.page.locator(".asked h2")).to_have_text("How many ships do you send?")
    ann.choose("ships:2")
    bo.choose("ships:3")
    cyril.choose("offense:2")
    daiki.choose("defense:1")
    esperanza.choose("decline")
    ann.choose("times:2")
    ann.choose("attack:4")
    expect(ann.page.locator(".asked h2")).to_have_text("Your card is in")
    bo.choose("attack:14")
    table.next()
    check_refereed(game, table.page)
    expect(daiki.page.locator(".task li")).to_have_text("1 ship to the warp")
    ann.choose("again")
    assert game.view["stage"] == "start"
    assert max(finger.taps for finger in (table, *phones)) <= 4


def test_a_wrong_ally_is_replaced_in_one_trip_and_ships_are_recounted_at_the_reveal(server, open_page):
    game = Game(server, 4, depth="encounters")
    game.tell("destiny", "player:1")
    game.tell("launch", "ships:3")
    game.tell("ally", "offense:2", 2)
    game.reveal(6, 6)
    page = tablet(server, open_page)
    finger = Finger(server, page)
    expect(page.locator("#party-defense .role")).to_contain_text("not counted")
    finger.open("#party-offense [data-seat='2'] .who")
    finger.tap("#sheet >> text=Daiki")
    expect(page.locator("#party-offense bdi")).to_have_text(["Ann", "Daiki"])
    finger.tap("#party-defense [aria-label='One ship more']")
    expect(page.locator(".total")).to_have_text(["11", "11"])
    finger.open("#join-defense")
    finger.tap("#sheet [data-seat='2'] [aria-label='4 ships']")
    expect(page.locator("#banner h2")).to_have_text("Defense leads by 4")

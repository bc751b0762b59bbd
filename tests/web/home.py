"""Starting a game on Home, as a host does."""

from playwright.sync_api import expect

from tests.web.waiting import follow, idle, pause


def tap(server, control):
    """After a moment's thought, so that it is no second half of a double tap."""
    control.wait_for()
    pause(server, control.page)
    control.click()
    idle(control.page)


def add_players(server, tablet, names):
    tap(server, tablet.locator("#new-player"))
    for name in names:
        tablet.fill("[data-add] input", name)
        tablet.keyboard.press("Enter")
    expect(tablet.locator(".tiles button").last).to_have_attribute("data-name", names[-1])
    tap(server, tablet.get_by_role("button", name="Done"))


def choose(server, tablet, game, *options):
    """The options are the words on their buttons."""
    tap(server, tablet.locator(f"#new-{game}"))
    expect(tablet.locator(f"#new-{game}")).to_have_attribute("aria-pressed", "true")
    if options:
        tap(server, tablet.locator("#options"))
        for option in options:
            button = tablet.locator("#sheet").get_by_role("button", name=option)
            tap(server, button)
            expect(button).to_have_attribute("aria-pressed", "true")
        tap(server, tablet.get_by_role("button", name="Done"))


def start(server, tablet):
    pause(server, tablet)
    follow(tablet.locator("#start"))


def start_game(server, tablet, names, game="race", *options):
    add_players(server, tablet, names)
    choose(server, tablet, game, *options)
    start(server, tablet)


def move_phone(phone, name):
    """On the list of names, for a player who has a phone already."""
    phone.get_by_role("button", name=name).click()
    follow(phone.locator("#confirm").get_by_role("button", name="Move here"))

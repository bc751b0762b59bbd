from playwright.sync_api import expect

from tests.server import PHONE
from tests.web.waiting import follow


def test_an_evening_is_ended_rematched_renamed_and_backed_up(new_server, open_page, tmp_path):
    server = new_server()
    server.race()
    tablet = open_page(f"{server.url}/?key={server.key}")
    phone = open_page(f"{server.url}/seat?key={server.claim(1)}", PHONE)
    tablet.get_by_role("button", name="Menu").click()
    tablet.get_by_role("button", name="End the game now").click()
    tablet.locator("#award").get_by_text("Bo").click()
    tablet.get_by_role("button", name="Declare the winner").click()
    expect(phone.get_by_role("heading", level=1)).to_have_text("Bo wins")

    follow(tablet.get_by_role("button", name="Rematch"))
    expect(tablet.get_by_role("heading", level=1)).to_have_text("Set-up")
    tablet.goto(f"{server.url}/players")
    tablet.locator("[value=Bo]").fill("Božena")
    tablet.get_by_role("button", name="Save").click()
    expect(phone.get_by_role("heading", level=1)).to_have_text("Božena")

    tablet.goto(f"{server.url}/keeping")
    with tablet.expect_download() as download:
        tablet.get_by_role("link", name="Download a backup").click()
    download.value.save_as(tmp_path / "backup.zip")
    tablet.goto(f"{server.url}/history/1")
    tablet.get_by_role("button", name="Delete").click()
    follow(tablet.locator("#confirm").get_by_role("button", name="Delete"))
    expect(tablet.get_by_text("No game has ended yet")).to_be_visible()
    follow(tablet.get_by_role("link", name="Backup"))
    tablet.locator("[data-restore]").set_input_files(tmp_path / "backup.zip")
    expect(tablet.locator("#restored")).to_contain_text("1 game restored")

    code = tablet.locator("#table-code").inner_text()
    tablet.get_by_role("button", name="Renew the keys").click()
    follow(tablet.locator("#confirm").get_by_role("button", name="Renew the keys"))
    expect(tablet.locator("#table-code")).not_to_have_text(code)
    expect(phone.locator("#code")).to_be_visible()

    tablet.goto(f"{server.url}/games")
    expect(tablet.locator(".tiles bdi")).to_have_text(["Ann", "Božena"])
    follow(tablet.get_by_role("link", name="Settings"))
    tablet.get_by_role("button", name="Čeština").click()
    expect(tablet.locator("html")).to_have_attribute("lang", "cs")

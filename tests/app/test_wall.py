"""Code in the workshop reaches neither the saved games nor the network."""

from app.playing import finish, installed, new_game
from app.test_offline import KEPT
from app.walled import check_wall
from page.pages import button
from playwright.sync_api import expect
from web.serving import eventually


def test_a_bot_is_walled_in_and_needs_no_network_to_run(host, device):
    page = device()
    page.goto(f"{host.url}/")
    installed(page)
    check_wall(lambda text: page.evaluate(f"async () => {{ {text} }}"), host)

    finish(page, new_game(page, goal=5))
    bundles = [f"static/workshop/{name}.bundle.js" for name in ("editor", "runner")]
    for path in ("python/whole.bin", *bundles):
        eventually(lambda path=path: page.evaluate(KEPT, path))
    host.stop()
    page.goto(f"{host.url}/?offline#workshop")
    button(page, "Run").click()
    expect(page.locator(".results li").first).to_contain_text("%")

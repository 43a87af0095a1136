"""One whole game in Firefox and one in WebKit, and the workshop's wall in each."""

import pytest
from app.drivers import firefox, webkit
from app.walled import check_wall

HELP = """
const find = (selector) => document.querySelector(selector);
const until = async (check) => {
    while (!check()) await new Promise((done) => setTimeout(done, 50));
    return check();
};
const named = (name) => [...document.querySelectorAll("button")].find((each) =>
    each.textContent === name && !each.closest("[data-guarded]"));
const review = async () => {
    (await until(() => named("Review"))).click();
    await until(() => find("dialog svg[role=img]"));
    return find("h1").textContent + find("dialog").textContent;
};
"""

# The perfect bot needs these rules solved, in a second worker. The snapshot is watched from the
# start: WebKit's private window empties a cache that no page has open.
PLAY = """
const { wantsSnapshot } = await import(new URL("static/app/snapshot.js", location.href));
const snapshot = (async () => {
    while (await wantsSnapshot()) await new Promise((done) => setTimeout(done, 20));
})();
await until(() => find(".huge"));
const { ask } = await import(new URL("static/device/token.js", location.href));
const players = [{ name: "Ann" }, { bot: "optimal" }];
location.hash = (await ask("POST page/games", { body: { players, goal: 8 } })).code;
await until(() => find(".roll[aria-disabled=false]")?.click() ?? named("Review"));
await until(() => navigator.serviceWorker.controller);
await snapshot;
return review();
"""


def script(text):
    return f"(async () => {{ {HELP} {text} }})()"


@pytest.mark.parametrize("driver", [firefox, webkit])
def test_a_game_is_played_and_reviewed_and_is_still_there_offline(driver, host, tmp_path):
    with driver(tmp_path) as (go, run):
        go(f"{host.url}/")
        review, place = run(script(PLAY)), run("location.hash")
        assert " win" in review
        host.stop()
        go(f"{host.url}/?again{place}")
        assert run(script("return review();")) == review


@pytest.mark.slow
@pytest.mark.parametrize("driver", [firefox, webkit])
def test_a_bot_is_walled_in(driver, host, tmp_path):
    with driver(tmp_path) as (go, run):
        go(f"{host.url}/")
        check_wall(lambda text: run(script(text)), host)

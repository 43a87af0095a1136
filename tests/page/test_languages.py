"""The page in its real languages: choosing one, and whether the words fit."""

import pytest
from page.pages import LAYOUT_FAULTS, button, ready, room_of, seated
from page.walk import ANN, LEGS, READY, Walk
from playwright.sync_api import expect

from pigpig.languages import catalogues, language
from pigpig.messages import _, render

VOICES = """
window.spoken = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
const voices = ["en-US", "es_MX", "zh-HK", "no tag"].map((lang) => ({ lang, localService: true }));
Object.defineProperty(window, "speechSynthesis", {
    value: { getVoices: () => voices, speak: ({ lang }) => spoken.push(lang), cancel() {} },
});"""


def said(english, tag):
    return render(_(english), language(tag))


def speaks(page, tag):
    expect(page.locator("html")).to_have_attribute("lang", tag)


def choose(page, name):
    page.locator(".language").last.click()
    button(page, name).click()


@pytest.mark.parametrize(
    ("wanted", "tag"),
    [
        (["de-AT"], "de"),
        (["pt-PT"], "pt-BR"),
        (["zh-CN"], "zh-Hans"),
        (["zh-TW", "en", "fr"], "en"),
        (["sw", "es-419", "en"], "es"),
    ],
)
def test_the_page_follows_the_device_and_fetches_only_that_language(phone, wanted, tag):
    script = f"""for (const [name, value] of [["language", "{wanted[0]}"], ["languages", {wanted}]])
        Object.defineProperty(navigator, name, {{ value }});"""
    page = phone(script=script)
    expect(button(page, said("Play", tag))).to_be_visible()
    speaks(page, tag)
    fetched = page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
    files = [url.rpartition("/")[2] for url in fetched if "/languages/" in url]
    assert files == [f"{tag}.json"] * (tag != "en")


def test_each_device_in_a_room_has_its_own_language(server, phone):
    room = server.room("Ann", "Ben")
    ann, ben = seated(phone, room, 0), seated(phone, room, 1, locale="de-DE")
    ready(ann)
    ann.locator(".help").click()
    choose(ann, "Español")
    button(ann, said("Roll", "es")).click()
    expect(button(ben, said("Roll", "de"))).to_be_visible()
    ann.reload()
    speaks(ann, "es")
    speaks(ben, "de")


def test_a_language_that_cannot_be_fetched_changes_nothing(phone):
    page = phone()
    page.locator(".language").click()
    expect(button(page, "Deutsch")).to_have_attribute("lang", "de")
    page.context.set_offline(True)
    button(page, "Deutsch").click()
    expect(page.locator("dialog [role=alert]")).to_contain_text("Can't reach the game")
    speaks(page, "en")


def test_speech_is_in_the_language_or_says_that_it_cannot_be(phone):
    page = phone(script=VOICES + "localStorage['pigpig.speaks'] = true;")
    choose(page, "Español")
    speaks(page, "es")
    assert page.evaluate("spoken.at(-1)") == "es_MX"
    choose(page, "简体中文")
    none = "This device has no voice for this language. Add one in its settings."
    expect(page.locator("[role=alert]")).to_have_text(said(none, "zh-Hans"))


def test_markup_in_a_translation_stays_text(phone, home):
    (home / "languages").mkdir()
    text = "<img src=x> &amp; <b>"
    entries = (f'msgid "{english}"\nmsgstr "{text}"\n' for english in ("Play", "Level {level}"))
    (home / "languages/de.po").write_text("\n".join(entries), "utf-8")
    page = phone(locale="de")
    button(page, text).click()
    expect(page.locator("h1")).to_have_text(text)
    assert page.locator("img").count() == 0


def the_main_screens(walk):
    walk.dice(6, 5)
    me = walk.device()
    me.look(".start button")
    for place in ("monsters", "daily", "friends", "things", "pass", "together", "join"):
        me.go(place, "h1")
    me.go("puzzles", ".moves")
    me.go("adventure", ".levels")
    me.tap("Start", ".trade")
    me.go("host", "h1")
    me.field("Your name").fill(ANN)
    me.tap("Make the room", ".qr svg")
    me.go("", ".start button")
    me.tap("Play", READY)
    me.peek("How to play")
    game = room_of(walk.server, me.page).finish()["page"]["game"]
    me.go(f"result/{game}", ".story p")


@pytest.mark.parametrize("tag", sorted(catalogues()))
@pytest.mark.parametrize(
    "leg", [the_main_screens, *(pytest.param(leg, marks=pytest.mark.slow) for leg in LEGS)]
)
def test_no_text_is_cut_off_at_320_px(server, phone, dice, leg, tag):
    faults = set()

    def look(page):
        faults.update(page.evaluate(f"() => {{ {LAYOUT_FAULTS}; return textFaults(); }}"))

    leg(Walk(server, phone, dice, tag, look))
    assert not faults, "\n".join(sorted(faults))

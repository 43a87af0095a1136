"""In a made-up language, the page shows, speaks and stores no English."""

import re
from pathlib import Path

import pytest
from page.walk import LEGS, Walk
from support import made_up

import pigpig
from pigpig.bots.monsters import MONSTERS
from pigpig.files.folders import data_folder

PAGE = Path(pigpig.__file__).with_name("page")
NAMES = [monster.name for monster in MONSTERS] + ["Piggy", "Pinky", "Bluey"]
NAMES += ["hold-20", "keep-pace", "optimal", "random"]  # The lab's bots, as they are typed there.
CODES = re.compile(r"\b([A-Z]{4}|[0-9a-f]{4}(-?[0-9a-f]{4}){2,})\b")  # Of rooms, and fingerprints.
# Notes all text that is shown or spoken, however briefly. Commands and links stay as they are.
LISTEN = """
window.texts = new Set();
const LABELS = ["aria-label", "title", "placeholder", "alt"];
function note(node) {
    const kept = node.parentElement?.closest("code, .link, noscript, script, style");
    if (node instanceof Text && !kept) texts.add(node.data);
    for (const name of LABELS) texts.add(node.getAttribute?.(name) ?? "");
    node.childNodes.forEach(note);
}
new MutationObserver((changes) => {
    for (const { type, target, addedNodes } of changes)
        (type === "childList" ? addedNodes : [target]).forEach(note);
}).observe(document, {
    subtree: true, childList: true, characterData: true, attributeFilter: LABELS,
});
localStorage["pigpig.speaks"] = true;
window.SpeechSynthesisUtterance = class { constructor(text) { texts.add(text); } };
const voices = [{ lang: "qaa", localService: true }];
Object.defineProperty(window, "speechSynthesis", {
    value: { getVoices: () => voices, speak() {}, cancel() {} },
});
// Intl knows no made-up language, so Greek stands in for it.
for (const name of ["DateTimeFormat", "ListFormat"]) {
    const Real = Intl[name];
    Intl[name] = class extends Real {
        constructor(tag, options) { super(tag === "qaa" ? "el" : tag, options); }
    };
}"""
SINCE_LAST = "() => [[...texts], texts.clear()][0]"


@pytest.mark.parametrize("leg", LEGS)
def test_a_walk_through_every_screen_finds_no_english(server, phone, dice, leg):
    made_up.install(data_folder())
    english, greek = set(), set()

    def look(page):
        for text in page.evaluate(SINCE_LAST):
            if made_up.english_in(CODES.sub("", text), *NAMES):
                english.add(text)
            greek.update(re.findall("[α-ω]+", text))
        stored = page.evaluate("Object.values(localStorage).join()")
        english.update(re.findall(r'"[A-Za-z]+ [a-z]+[^"]*"', stored))

    leg(Walk(server, phone, dice, made_up.TAG, look, script=LISTEN))
    assert not english, "\n".join(sorted(english))
    assert len(greek) > 50


def test_the_walk_has_a_stop_on_every_screen():
    screens = re.findall(r"(\w+): \(\) => import", (PAGE / "main.js").read_text("utf-8"))
    walk = Path(__file__).with_name("walk.py").read_text("utf-8")
    assert [name for name in screens if not re.search(f'"{name}["/]', walk)] == ["workshop"]


def test_no_sentence_is_left_in_a_corner_that_the_walk_misses():
    """Literals that read as English: in scripts, and as the content of a style."""
    translated = r'\b(?:_|ngettext|pgettext|TypeError)\((?:\s*(?:".*?"|\'.*?\'),?)+'
    found = []
    for path in [PAGE / "main.js", *PAGE.glob("*/*.js")]:
        if path.parent.name != "workshop":
            code = re.sub(rf"(?s:/\*.*?\*/)|//.*|{translated}", "", path.read_text("utf-8"))
            found += re.findall(r'["`]([A-Z][a-z]+(?:[ .!?…][^"`\n]*)?)["`]', code)
    for path in PAGE.glob("css/*.css"):
        found += re.findall(r'\scontent: "(.*\w.*)"', path.read_text("utf-8"))
    names = "Pinky Bluey Sunny Minty Plum Peach Splash Bean Cherry Pebble"
    assert set(found) == {"Pig Pig", "Piggy", "Hexa", names, "Enter", "Bearer ${token}"}

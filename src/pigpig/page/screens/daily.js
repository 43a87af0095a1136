// Today's game: its twist at a glance; and afterwards how it went, with a line to share.

import { noonOf, today } from "../device/date.js";
import { currentPlayer } from "../device/players.js";
import { ask } from "../device/token.js";
import { enter } from "../room/enter.js";
import { character, die, picture } from "../ui/art.js";
import { playerChip } from "../ui/chip.js";
import { button, copy, persist } from "../ui/controls.js";
import { fill, h, icon } from "../ui/dom.js";
import { guard } from "../ui/guard.js";
import { howToPlay } from "../ui/how.js";
import { _, day, listing } from "../ui/language.js";
import { bar, go } from "../ui/screen.js";
import { loadStyle } from "../ui/style.js";

await loadStyle("solo");

/** Hand a line to the device's own sharing, or else copy it. @param {HTMLElement} line */
async function share(line) {
	try {
		return await navigator.share({ text: line.textContent ?? "" });
	} catch (error) {
		if (error instanceof DOMException && error.name === "AbortError") return;
	}
	copy(line);
}

/** @param {import("../net/solo.js").DailyCard} card */
function twist({ name, phrase, rolls, look, match, done }) {
	/** @param {(typeof rolls)[number]} roll */
	const shown = ({ faces, effect }) => {
		const dice = faces.map((face) => die(face));
		const drawn = h("span.faces", { role: "img", "aria-label": listing(faces.map(String)) }, dice);
		return h(effect.startsWith("+") ? "li" : "li.bad", drawn, h("b", effect));
	};
	return h("section.card.twist", [
		h("div.rival", character(look), h("div", h("h2", name), h("p", phrase))),
		!done && [h("ul.rolls", rolls.map(shown)), h("p", match)],
	]);
}

/** The address is #daily, or #daily/DATE for how an earlier day's went. @param {import("../ui/screen.js").Visit} visit */
export async function open({ path: [, date], signal }) {
	const [player, opened] = [currentPlayer(), today()];
	const body = { name: player.name, date: date ?? opened };
	const card = await ask("POST page/daily", { body });
	const past = body.date !== opened;
	if (past && !card.done) return void go("daily", true);
	// A card left open past midnight is yesterday's.
	const renewed = () => {
		if (today() !== opened) go("daily");
		return today() !== opened;
	};
	if (!card.done || !date) document.addEventListener("visibilitychange", renewed, { signal });
	const play = () => renewed() || enter(ask("POST page/daily/start", { body }), { daily: opened });

	const outcome = h("section.card.outcome", h("p.small", _("Looking at your choices…")));
	if (card.done) {
		persist(signal, async () => {
			const result = await ask("POST page/daily/result", { body });
			const [headline, ...lines] = result.lines;
			const line = h("p.small.shared", result.share);
			fill(outcome, [
				h("h2", headline),
				lines.map((text) => h("p", text)),
				line,
				h("div.row", [
					button("go", "link", _("Share"), () => share(line)),
					h("a.button", { href: `#result/${card.done}` }, icon("chart"), _("The game")),
				]),
			]);
			guard(outcome);
		});
	}
	const help = button("round help", "help", _("How to play"), () => howToPlay(card.how, card.dice));
	const streak = h("p.card.streak", { class: card.streak ? "" : "unlit" }, [
		picture("flame"),
		card.streak_text,
	]);
	const prizes = card.prizes.map((line) => h("a.button.prize-won", { href: "#wardrobe" }, line));
	const start =
		card.done && !card.going
			? button("", "again", _("Practice"), play)
			: button("go big", "play", card.going ? _("Play on") : _("Play"), play);
	const title = past ? day(noonOf(body.date)) : _("Today");
	const onward = past ? button("go", "play", _("Today's game"), () => go("daily")) : start;
	const parts = [
		bar(title, help),
		h("div.panels", twist(card), !past && streak, prizes, card.done && outcome),
		h("div.launch.whose", playerChip(player, "daily"), onward),
	];
	return { classes: "scrolling solo daily", title, parts };
}

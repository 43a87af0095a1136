// After a run: the die that was built, a map of the fights, and the truth about each choice.

/** @import { Ending, Run, Truth } from "../net/adventure.js" */
import { seenFingerprint } from "../device/fingerprints.js";
import { ask } from "../device/token.js";
import { call } from "../net/transport.js";
import { inApp } from "../net/where.js";
import { character, picture } from "../ui/art.js";
import { button, copy, dialog, persist } from "../ui/controls.js";
import { fill, h, icon } from "../ui/dom.js";
import { laidOpen } from "../ui/faces.js";
import { _, paragraph, pgettext } from "../ui/language.js";
import { confetti } from "../ui/motion.js";
import { bar, go } from "../ui/screen.js";
import { speak } from "../ui/speech.js";
import { heart, marked } from "./pieces.js";

/** @param {Ending} end */
async function share({ share: lines, code }) {
	const here = { home: new URL(".", location.href).href.slice(0, -1) };
	const { home } = inApp ? here : await call("GET page/address");
	const link = code && h("code", `\n${home}/#adventure/${code}`);
	const text = h("p.small.to-paste", lines.join("\n"), link);
	dialog(
		_("Share"),
		text,
		button("go", "link", _("Copy"), () => copy(text)),
	);
	copy(text);
}

/** Each offer of one fight, with its worth. @param {string} name @param {Truth} truth @param {number} n */
function showWorths(name, { fights, worth: meaning }, n) {
	const { tries, die, choices } = fights[n];
	const rows = choices.map((choice) =>
		h(choice.taken ? "li.taken" : "li", { "--worth": choice.worth }, [
			h("b", choice.name),
			h("span.marks", [
				choice.taken && h("span", icon("tick"), _("your choice")),
				choice.best && h("span.earned", picture("star"), pgettext("of offers", "the best")),
			]),
			marked(choice),
			h("b.worth", choice.shown),
		]),
	);
	dialog(
		name,
		h("div.against", h("p", tries), laidOpen(die)),
		h("ol.worths", rows),
		h("p.small", meaning),
	);
}

/** @param {Run} run @param {Ending} end @param {Truth} [truth] */
const map = ({ monsters, beaten }, { losses }, truth) =>
	monsters.map(({ name, look }, n) => {
		const fight = truth?.fights[n];
		const onclick = () => truth && showWorths(name, truth, n);
		const taken = fight?.choices.find((choice) => choice.taken);
		const attributes = {
			type: "button",
			disabled: !fight,
			onclick,
			"aria-label": fight?.tries ?? name,
		};
		return h(n < losses.length ? "button.stop" : "button.stop.unmet", attributes, [
			character(look, 0, n < beaten ? "sad" : n < losses.length ? "happy" : "calm"),
			h(
				"span.marks",
				Array.from({ length: losses[n] }, () => heart(false)),
				n < beaten && icon("tick"),
			),
			taken?.best && h("span.earned", picture("star")),
		]);
	});

/** @param {Run} run @param {Truth} truth */
function diceCheck({ id, fingerprint }, { dice }) {
	const code = seenFingerprint(id) ?? fingerprint;
	const other = !dice.moved && code !== fingerprint && code;
	const kept = dice.ok && !other;
	const said = kept ? _("Nobody changed the dice.") : _("These dice do not check out!");
	return h("details", [
		h("summary.verdict", { class: kept ? "" : "bad" }, icon(kept ? "tick" : "close"), said),
		h("p.small", dice.verdict),
		other && h("p.small", _("But during the game this browser was given {code}.", { code: other })),
	]);
}

/** @param {Run} run @param {Ending} end @param {AbortSignal} signal */
export function ending(run, end, signal) {
	const won = run.beaten === run.monsters.length;
	const [verdict, stops] = [h("p", _("Looking at your choices…")), h("div.stops", map(run, end))];
	const more = h("div.stack");
	persist(signal, async () => {
		const truth = await ask("GET page/adventures/{id}/truth", { id: run.id });
		if (signal.aborted) return;
		fill(verdict, truth.character);
		fill(stops, map(run, end, truth));
		fill(more, [
			h("p", paragraph(truth.best, _("Tap a monster to see what each trade was worth."))),
			h("details", h("summary", _("Luck and play")), h("p.small", truth.figures)),
			diceCheck(run, truth),
		]);
		speak(`${end.headline} ${truth.character}`);
	});
	if (won) confetti();
	const parts = [
		bar(_("Adventure")),
		h("div.panels", [
			h("section.card.hail", [
				character("pig", run.pig, run.beaten ? "happy" : "sad", won),
				h("div", { role: "status" }, h("h2", end.headline), verdict),
			]),
			end.prize && h("p.card.opened", end.prize),
			h("section.card.starter", h("h2", _("The die that you built")), laidOpen(run.die)),
			h("section.card.journey", stops, more),
		]),
		h("div.launch", [
			button("", "link", _("Share"), () => share(end)),
			button("go big", "again", _("Play again"), () => go("adventure")),
		]),
	];
	return { classes: "scrolling adventure ended", title: _("Adventure"), parts };
}

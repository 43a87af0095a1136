// What the adventure's screens share: hearts, the trail of monsters, and a die that has changed.

/** @import { Monster, Run, Traded } from "../net/adventure.js" */
import { character } from "../ui/art.js";
import { button, dialog } from "../ui/controls.js";
import { bullets, h, icon, s, weave } from "../ui/dom.js";
import { laidOpen, legend } from "../ui/faces.js";
import { _, ngettext } from "../ui/language.js";
import { speak, speechSwitch, stopSpeaking } from "../ui/speech.js";

const HEART = "M12 21C4 15 2 11 2 8a5.2 5.2 0 0 1 10-2a5.2 5.2 0 0 1 10 2c0 3-2 7-10 13z";

/** @param {boolean} whole */
export const heart = (whole) =>
	s(whole ? "svg.heart" : "svg.heart.lost", { viewBox: "0 0 24 24", "aria-hidden": true }, [
		s("path", { d: HEART }),
		!whole && s("path", { d: "M12 6l-2 4l4 3l-2 4" }),
	]);

/** @param {Run["hearts"]} hearts */
export const hearts = ([left, length]) =>
	h(
		"span.hearts",
		{ role: "img", "aria-label": ngettext("{count} heart", "{count} hearts", left) },
		Array.from({ length }, (_each, n) => heart(n < left)),
	);

/** The five monsters in a row. @param {Monster[]} monsters @param {number} [beaten] */
export const parade = (monsters, beaten = -1) =>
	h(
		"div.parade",
		{ "aria-hidden": true },
		monsters.map(({ look }, n) =>
			h("span", { class: n < beaten ? "beaten" : n === beaten ? "ahead" : "" }, [
				character(look, 0, n < beaten ? "sad" : "calm"),
				n < beaten && icon("tick"),
			]),
		),
	);

/** A die laid open, with its new faces marked. @param {Omit<Traded, "name">} traded */
export function marked({ die, changed }) {
	const laid = laidOpen(die);
	for (const place of changed) laid.children[place].classList.add("fresh");
	return laid;
}

/** @param {string[]} lines @param {Run} [run] */
export function helpButton(lines, run) {
	return button("round help", "help", _("How to play"), () => {
		const offered = run?.offers?.flatMap(({ die }) => die) ?? [];
		const code = run?.fingerprint && h("code", run.fingerprint);
		const box = dialog(_("How to play"), [
			run && legend([...run.die, ...run.rival.die, ...offered]),
			speechSwitch(),
			bullets(lines),
			code && h("p.small", weave(_("The dice's fingerprint: {code}"), { code })),
		]);
		speak(lines.join(" "));
		box.addEventListener("close", stopSpeaking);
	});
}

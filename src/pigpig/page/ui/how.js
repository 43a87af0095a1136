/** @import { DiceKind } from "../net/routes.js" */
/** @import { Child } from "./dom.js" */
import { character, faceName, picture, rolled } from "./art.js";
import { dialog } from "./controls.js";
import { bullets, find, h } from "./dom.js";
import { _ } from "./language.js";
import { languageButton } from "./languages.js";
import { speak, speechSwitch, stopSpeaking } from "./speech.js";

/** @type {(word: string, ...art: Child[]) => HTMLElement} */
const step = (word, ...art) => h("li", h("div.how-art", art), h("b", word));

/** A game's bar has no room for the globe, so its help has it. @param {Child[]} children */
export function helpDialog(children) {
	const box = dialog(_("How to play"), children);
	find("h2", box)?.after(languageButton());
	return box;
}

/**
 * The rules: three pictures for those who can't read yet, then words.
 * @param {string[]} lines
 * @param {Omit<DiceKind, "dice"> & {real?: boolean, verb?: string}} dice
 * @param {Child} [more]
 * @param {Child} [pictures] Of any faces that are not numbers.
 */
export function howToPlay(
	lines,
	dice = { sides: 6, coin: false, bust: [1] },
	more = null,
	pictures = null,
) {
	const { sides, coin, bust, faces, real, verb = _("Roll") } = dice;
	const places = faces ? faces.map((_each, n) => sides - n) : [5, 4, 3, 2, 1];
	const good = places.find((face) => face <= sides && !bust.includes(face)) ?? sides;
	const bad = faces?.includes("bust") ? faces.indexOf("bust") + 1 : bust[0];
	const shout = faces && !faces.includes("bust") ? faceName(faces[bad - 1]) : _("Bust!");
	const keys = real
		? _("Keys: 1 to 9 enter a die, H holds, U takes back, I gives a hint, M mutes.")
		: coin
			? _("Keys: R flips, H holds, U takes back a hold, I gives a hint, M mutes.")
			: _("Keys: R rolls, H holds, U takes back a hold, I gives a hint, M mutes.");
	const box = helpDialog([
		h("ol.how", [
			step(verb, rolled(good, dice), picture("coin")),
			step(_("Hold"), picture("bank"), character("pig", 0, "happy")),
			step(shout, bad > 0 && rolled(bad, dice), character("pig", 0, "sad")),
		]),
		pictures,
		speechSwitch(),
		bullets(lines),
		h("p.small.keys", keys),
		more,
	]);
	speak(lines.join(" "));
	box.addEventListener("close", stopSpeaking);
}

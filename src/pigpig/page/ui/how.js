/** @import { DiceKind } from "../net/routes.js" */
/** @import { Child } from "./dom.js" */
import { character, die, picture } from "./art.js";
import { dialog } from "./controls.js";
import { bullets, h } from "./dom.js";
import { _ } from "./language.js";
import { speak, speechSwitch, stopSpeaking } from "./speech.js";

/** @type {(word: string, ...art: Child[]) => HTMLElement} */
const step = (word, ...art) => h("li", h("div.how-art", art), h("b", word));

/**
 * The rules: three pictures for those who can't read yet, then words.
 * @param {string[]} lines
 * @param {Omit<DiceKind, "dice"> & {real?: boolean, verb?: string}} dice
 * @param {Child} [more]
 */
export function howToPlay(lines, dice = { sides: 6, coin: false, bust: [1] }, more = null) {
	const { sides, coin, bust, real, verb = _("Roll") } = dice;
	const good = [5, 4, 3, 2, 1].find((face) => face <= sides && !bust.includes(face)) ?? sides;
	const keys = real
		? _("Keys: 1 to 9 enter a die, H holds, U takes back, I gives a hint, M mutes.")
		: coin
			? _("Keys: R flips, H holds, U takes back a hold, I gives a hint, M mutes.")
			: _("Keys: R rolls, H holds, U takes back a hold, I gives a hint, M mutes.");
	const box = dialog(_("How to play"), [
		h("ol.how", [
			step(verb, die(good, coin), picture("coin")),
			step(_("Hold"), picture("bank"), character("pig", 0, "happy")),
			step(_("Bust!"), bust.length > 0 && die(bust[0], coin), character("pig", 0, "sad")),
		]),
		speechSwitch(),
		bullets(lines),
		h("p.small.keys", keys),
		more,
	]);
	speak(lines.join(" "));
	box.addEventListener("close", stopSpeaking);
}

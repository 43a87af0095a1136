/** @import { Child } from "./dom.js" */
import { character, die, picture } from "./art.js";
import { dialog } from "./controls.js";
import { h } from "./dom.js";

/** @type {(word: string, ...art: Child[]) => HTMLElement} */
const step = (word, ...art) => h("li", h("div.how-art", art), h("b", word));

/** The rules: three pictures for those who can't read yet, then words. @param {string[]} lines */
export function howToPlay(lines, coin = false) {
	const items = lines.map((line) => h("li", line));
	dialog("How to play", [
		h("ol.how", [
			step("Roll", die(coin ? 2 : 5, coin), picture("coin")),
			step("Hold", picture("bank"), character("pig", 0, "happy")),
			step("Bust!", die(1, coin), character("pig", 0, "sad")),
		]),
		h("ul.lines", items),
		h("p.small.keys", "Keys: R rolls, H holds, U takes back a hold, I gives a hint, M mutes."),
	]);
}

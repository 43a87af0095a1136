import { character } from "./art.js";
import { h } from "./dom.js";
import { _ } from "./language.js";

/**
 * The current player, as a link to the screen that switches them.
 * @param {{name: string, pig: number}} player
 * @param {string} back The screen to come back to.
 */
export function playerChip({ name, pig }, back) {
	const link = { href: `#players/${back}`, "aria-label": _("{name}: change player", { name }) };
	return h("a.button.chip", link, character("pig", pig), h("bdi", name));
}

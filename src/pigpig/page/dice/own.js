// A player's own die in a list of players. The maker is fetched at the first tap.

import { attempt } from "../ui/controls.js";
import { h, icon } from "../ui/dom.js";

export { laidOpen } from "../ui/faces.js";

/**
 * A player's picture, as the button that gives them a die.
 * @param {Element} picture
 * @param {string} label
 * @param {() => Parameters<typeof import("./maker.js").pickDie>} choice
 */
export function dieButton(picture, label, choice) {
	const onclick = attempt(async () => (await import("./maker.js")).pickDie(...choice()));
	const attributes = { type: "button", "aria-label": label, title: label, "data-key": label };
	return h("button.die-button", { ...attributes, onclick }, picture, icon("die"));
}

// A pad of faces, for entering a roll of real dice.

import { die, faceName } from "./art.js";
import { h } from "./dom.js";
import { _ } from "./language.js";

export class Pad {
	/** The faces of this roll so far. @type {number[]} */
	#faces = [];
	#wanted = 0;
	#on;

	/**
	 * @param {{sides: number, coin: boolean}} dice
	 * @param {{rolled(faces: number[]): unknown, tapped?(faces: number[]): void}} on
	 * `tapped` hears of a roll that is not complete yet.
	 */
	constructor({ sides, coin }, on) {
		this.#on = on;
		this.buttons = Array.from({ length: sides }, (_each, n) => {
			const label = faceName(n + 1, coin);
			const attributes = { type: "button", "aria-label": label, onclick: () => this.#tap(n + 1) };
			return h("button.face", attributes, die(n + 1, coin));
		});
		const columns = sides <= 3 ? sides : Math.min(7, Math.ceil(sides / 2));
		const group = { role: "group", "aria-label": _("What was rolled"), "--columns": columns };
		this.element = h("div.pad", { ...group, "--rows": Math.ceil(sides / columns) }, this.buttons);
		this.ask(0);
	}

	/** Whether a roll is half entered. */
	get begun() {
		return this.#faces.length > 0;
	}

	/** Wait for a roll of this many dice; with 0, take no tap. @param {number} count */
	ask(count) {
		this.#wanted = count;
		for (const face of this.buttons) face.ariaDisabled = `${!count}`;
	}

	/** Drop the last face of a half-entered roll, and say whether there was one. */
	takeBack() {
		if (this.#faces.pop() === undefined) return false;
		this.#on.tapped?.(this.#faces);
		return true;
	}

	/** Forget a half-entered roll. */
	clear() {
		this.#faces = [];
	}

	/** @param {number} face */
	#tap(face) {
		if (!this.#wanted) return;
		const faces = [...this.#faces, face];
		this.#faces = faces.length < this.#wanted ? faces : [];
		if (this.begun) this.#on.tapped?.(faces);
		else this.#on.rolled(faces);
	}
}

// A pad of faces, for entering a roll of real dice.

/** @import { DiceKind } from "../net/routes.js" */
import { faceName, rolled } from "./art.js";
import { fill, h } from "./dom.js";
import { guard, refuse } from "./guard.js";
import { _ } from "./language.js";

export class Pad {
	/** The faces that are not sent yet: a half-entered roll, or those tapped ahead of the game. @type {number[]} */
	faces = [];
	/** How many faces make a roll. */
	#size = 1;
	#wanted = false;
	#on;
	#shown = "";
	/** @type {HTMLElement[]} */
	buttons = [];
	element = h("div.pad", { role: "group", "aria-label": _("What was rolled") });

	/**
	 * @param {Pick<DiceKind, "sides" | "coin" | "faces">} dice
	 * @param {{rolled(faces: number[]): unknown, changed(): void}} on
	 * `changed` hears of `faces`.
	 */
	constructor(dice, on) {
		this.#on = on;
		this.show(dice);
	}

	/** Offer the faces of these dice. Any tapped ahead on others are refused. @param {Pick<DiceKind, "sides" | "coin" | "faces">} dice */
	show(dice) {
		const { sides, coin, faces } = dice;
		const [before, shown] = [this.#shown, `${[sides, coin, faces]}`];
		if (shown === before) return;
		this.#shown = shown;
		this.buttons = Array.from({ length: sides }, (_each, n) => {
			const label = faceName(faces?.[n] ?? n + 1, coin);
			const attributes = { type: "button", "aria-label": label, onclick: () => this.#tap(n + 1) };
			return h("button.face", attributes, rolled(n + 1, dice));
		});
		const columns = sides <= 3 ? sides : Math.min(7, Math.ceil(sides / 2));
		this.element.style.setProperty("--columns", `${columns}`);
		this.element.style.setProperty("--rows", `${Math.ceil(sides / columns)}`);
		fill(this.element, this.buttons);
		if (before) guard(this.element);
		this.drop();
	}

	/** Whether any face is not sent yet. */
	get begun() {
		return this.faces.length > 0;
	}

	/** Take taps, or refuse them. @param {boolean} open */
	enable(open) {
		for (const face of this.buttons) face.ariaDisabled = `${!open}`;
	}

	/** Wait for a roll of this many dice. With 0, faces are kept until one is wanted. @param {number} count */
	ask(count) {
		this.#size = count || this.#size;
		this.#wanted = count > 0;
		this.#send();
	}

	/** Drop the last face that is not sent yet, and say whether there was one. */
	takeBack() {
		if (this.faces.pop() === undefined) return false;
		this.#on.changed();
		return true;
	}

	/** Refuse the faces that are not sent yet, since the game has moved on without them. */
	drop() {
		if (!this.faces.splice(0).length) return;
		refuse(this.element);
		this.#on.changed();
	}

	/** @param {number} face */
	#tap(face) {
		const button = this.buttons[face - 1];
		if (button.ariaDisabled === "true") return;
		// A double tap must not begin the next roll. Any other face may.
		if (this.faces.push(face) % this.#size === 0) guard(button);
		this.#send();
		if (this.begun) this.#on.changed();
	}

	#send() {
		if (!this.#wanted || this.faces.length < this.#size) return;
		this.#wanted = false;
		this.#on.rolled(this.faces.splice(0, this.#size));
	}
}

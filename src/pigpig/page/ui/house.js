// The form for house rules. Python judges them and words their help.

/** @import { Catalogue, ChosenRules, House, UsualHouse } from "../net/routes.js" */
import { failure } from "../net/failure.js";
import { call } from "../net/transport.js";
import { die, faceName } from "./art.js";
import { attempt, button, toggle } from "./controls.js";
import { fill, h } from "./dom.js";
import { guard } from "./guard.js";
import { _, pgettext } from "./language.js";

/** @typedef {{faces: number[], effect: UsualHouse["special"][string]}} Special */

/** @type {(low: number, high: number) => number[]} */
const range = (low, high) => Array.from({ length: high - low + 1 }, (_each, n) => low + n);

/**
 * @param {string} label
 * @param {[value: string | number, text: string | number][]} options
 * @param {string | number} chosen
 * @param {(value: string) => void} picked
 */
function select(label, options, chosen, picked) {
	const items = options.map(([value, text]) =>
		h("option", { value, selected: value === chosen }, text),
	);
	const control = h("select", { "aria-label": label, "data-key": label }, items);
	control.addEventListener("change", () => picked(control.value));
	return control;
}

export class HouseForm {
	#fields = h("div.house-fields");
	#help = h("ul.lines");
	#fault = h("p.fault", { role: "status" });
	/** Every change reaches it as a `change` event. */
	element = h("div.house", this.#fields, this.#fault, this.#help);
	#offered;
	#turns;
	#house;
	/** The table's own die, while there is one. The usual dice stay in `#house`. @type {House["faces"]} */
	#faces;
	#maker = h("div");
	/** Those that the dice cannot show stay here, in case the dice change back. @type {Special[]} */
	#specials = [];
	#asked = 0;

	/**
	 * @param {Catalogue} offered
	 * @param {House} house
	 * @param {boolean} turns Whether the players take turns, so that the rules about turns apply.
	 */
	constructor(offered, house, turns) {
		this.#offered = offered;
		this.#turns = turns;
		this.#house = offered.presets[0].house;
		this.#load(house);
	}

	/** @returns {House} */
	read() {
		const { dice, sides, bust, doubles_force_roll, must_roll, roll_off } = this.#house;
		if (this.#faces) return { faces: this.#faces, must_roll, roll_off };
		/** @type {UsualHouse["special"]} */
		const special = {};
		for (const { faces, effect } of this.#possible()) {
			// Two with the same faces must both arrive, to be refused.
			let key = `${faces.toSorted()}`;
			while (key in special) key += " ";
			special[key] = effect;
		}
		return {
			...this.#house,
			bust: bust.filter((face) => face <= sides),
			special,
			doubles_force_roll: doubles_force_roll && dice > 1,
		};
	}

	/** Show the help for these rules, or why they make no game. @param {ChosenRules} body */
	async explain(body) {
		const asked = ++this.#asked;
		const answer = await call("POST page/rules", { body }).catch(failure);
		if (asked !== this.#asked) return;
		const lines = "how" in answer ? answer[this.#turns ? "how" : "rolls"] : [];
		fill(this.#fault, "message" in answer && !this.#faces && answer.message);
		fill(
			this.#help,
			lines.map((line) => h("li", line)),
		);
	}

	/** @param {House} house */
	#load({ faces, ...house }) {
		this.#house = { ...this.#offered.presets[0].house, ...house };
		this.#faces = this.#turns ? faces : undefined;
		if (this.#faces) attempt(() => this.#make())();
		this.#specials = Object.entries(this.#house.special).map(([faces, effect]) => ({
			faces: faces.split(",").map(Number),
			effect,
		}));
		this.#draw();
	}

	/** Fetch the maker, which begins with the plain die unless there is one. */
	async #make() {
		const maker = await (await import("../dice/maker.js")).Maker.open(this.#faces);
		maker.element.addEventListener("change", () => {
			this.#faces = maker.faces;
		});
		fill(this.#maker, maker.element);
		return maker.faces;
	}

	/** Go over to a die of the table's own, or back to the usual dice. */
	#makeButton() {
		const swap = async () => {
			this.#faces = this.#faces ? undefined : await this.#make();
			this.#redraw();
		};
		const label = this.#faces ? _("Use the usual dice") : _("Make a die");
		return button("slim", this.#faces ? "undo" : "die", label, swap, { "data-key": "make" });
	}

	#possible() {
		const { dice, sides } = this.#house;
		return this.#specials.filter(
			({ faces }) => faces.length === dice && Math.max(...faces) <= sides,
		);
	}

	get #coin() {
		return this.#house.dice === 1 && this.#house.sides === 2;
	}

	#draw() {
		const { presets, max_dice, max_sides } = this.#offered;
		const { dice, sides } = this.#house;
		const copy = select(
			_("Reset to…"),
			[
				["", _("Reset to…")],
				...presets.map(({ label }, n) => /** @type {[number, string]} */ ([n, label])),
			],
			"",
			(n) => this.#load(presets[Number(n)].house),
		);
		const more = () => {
			this.#specials.push({ faces: Array(dice).fill(sides), effect: "wipe" });
			this.#redraw();
		};
		const usual = [
			h(
				"div.options",
				this.#count(_("Dice"), "dice", 1, max_dice),
				this.#count(_("Sides"), "sides", 2, max_sides),
			),
			h(
				"fieldset",
				h("legend", _("Bust on")),
				h(
					"div.busts",
					range(1, sides).map((face) => this.#bust(face)),
				),
			),
			this.#possible().map((special, n) => this.#special(special, n + 1)),
			h("div.row", button("slim", "plus", _("Special roll"), more, { "data-key": "more" }), copy),
			dice > 1 && this.#switch(_("Doubles must roll again"), "doubles_force_roll"),
		];
		fill(this.#fields, [
			this.#turns
				? this.#makeButton()
				: h("p.small", _("All together is played with the usual dice, not a die that you make.")),
			this.#faces ? this.#maker : usual,
			this.#turns && this.#switch(_("No holding before a roll"), "must_roll"),
			this.#turns && this.#switch(_("Roll to see who starts"), "roll_off"),
		]);
	}

	/** After a tap that adds or removes a row. */
	#redraw() {
		this.#draw();
		guard(this.element.closest("main"));
		this.element.dispatchEvent(new Event("change", { bubbles: true }));
	}

	/** @param {string} label @param {"dice" | "sides"} key @param {number} low @param {number} high */
	#count(label, key, low, high) {
		/** @param {string} value */
		const picked = (value) => {
			this.#house = { ...this.#house, [key]: Number(value) };
			this.#draw();
		};
		const control = select(
			label,
			range(low, high).map((n) => [n, n]),
			this.#house[key],
			picked,
		);
		return h("label.option", h("b", label), control);
	}

	/** @param {number} face */
	#bust(face) {
		const onchange = () => {
			const others = this.#house.bust.filter((each) => each !== face);
			this.#house = { ...this.#house, bust: box.checked ? [...others, face] : others };
		};
		const state = { checked: this.#house.bust.includes(face), onchange };
		const box = h("input", {
			type: "checkbox",
			"aria-label": _("Bust on {face}", { face: faceName(face, this.#coin) }),
			...state,
		});
		return h("label.choice", box, die(face, this.#coin));
	}

	/** @param {string} label @param {"doubles_force_roll" | "must_roll" | "roll_off"} key */
	#switch(label, key) {
		const { element, input } = toggle(label, this.#house[key]);
		input.addEventListener("change", () => {
			this.#house = { ...this.#house, [key]: input.checked };
		});
		return element;
	}

	/** @param {Special} special @param {number} number */
	#special(special, number) {
		/** @type {[number, string][]} */
		const sides = range(1, this.#house.sides).map((face) => [face, faceName(face, this.#coin)]);
		const faces = special.faces.map((face, n) =>
			select(
				_("Special roll {number}, die {die}", { number, die: n + 1 }),
				sides,
				face,
				(value) => {
					special.faces[n] = Number(value);
				},
			),
		);
		const scores = typeof special.effect === "number";
		const points = h("input", {
			type: "number",
			min: 1,
			max: this.#offered.max_goal,
			required: true,
			value: special.effect,
			"aria-label": _("Special roll {number}, points", { number }),
			oninput: () => {
				special.effect = Math.trunc(Number(points.value));
			},
		});
		/** @type {[string, string][]} */
		const effects = [
			["adds", pgettext("a special roll", "adds")],
			["bust", pgettext("a special roll", "busts")],
			["wipe", pgettext("a special roll", "wipes")],
		];
		const effect = select(
			_("Special roll {number}, effect", { number }),
			effects,
			scores ? "adds" : special.effect,
			(value) => {
				special.effect = value === "bust" || value === "wipe" ? value : 20;
				this.#draw();
			},
		);
		const remove = () => {
			this.#specials = this.#specials.filter((each) => each !== special);
			this.#redraw();
		};
		const cross = button(
			"round plain",
			"close",
			_("Remove special roll {number}", { number }),
			remove,
		);
		return h("div.special", h("div", faces, effect, scores && points), cross);
	}
}

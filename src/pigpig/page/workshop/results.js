// How the bot did against each monster, its picture, and what to change.

/** @import { Advice, Course, Result, Shape } from "./shapes.js" */
import { character, colour } from "../ui/art.js";
import { button } from "../ui/controls.js";
import { fill, h, s } from "../ui/dom.js";
import { go } from "../ui/screen.js";

/** @type {(shape: Shape | string) => SVGElement | string} */
const drawn = (shape) =>
	typeof shape === "string" ? shape : s(shape[0], shape[1], shape[2].map(drawn));

export class Results {
	#status = h("p.small", { role: "status" });
	advice = h("section.card.advice", { hidden: true });
	#rows;

	/** @param {Course} course */
	constructor({ monsters }) {
		this.#rows = monsters.map(({ level, name, look }) => {
			const figure = h("span.figure");
			const watch = () => go(`workshop/watch/${level}`);
			const element = h("li", { "--colour": colour(look, 0) }, [
				character(look),
				h("span.versus", h("b", name), h("span.meter", h("i"), h("i"))),
				figure,
				button("slim", "", "Watch", watch, { "aria-label": `Watch it play ${name}` }),
			]);
			return { element, figure };
		});
		const rows = this.#rows.map((row) => row.element);
		this.element = h("section.card.results", { "aria-label": "Wins against each monster" }, [
			h("ol", rows),
			this.#status,
		]);
		this.clear();
	}

	clear(status = "Run your code to see how often it wins.") {
		for (const n of this.#rows.keys())
			this.show({ level: n + 1, low: 0, high: 0, text: "?", note: "" });
		this.advice.hidden = true;
		this.say(status);
	}

	/** @param {string} status */
	say(status) {
		if (status !== this.#status.textContent) fill(this.#status, status);
	}

	/** @param {Result} result */
	show({ level, low, high, text, note }) {
		const { element, figure } = this.#rows[level - 1];
		element.style.setProperty("--low", `${low}`);
		element.style.setProperty("--high", `${high}`);
		fill(figure, h("b", text), " ", h("span.small", note));
	}

	/** Point out the monster of the present step. @param {number | undefined} level */
	aimAt(level) {
		for (const [n, { element }] of this.#rows.entries())
			element.classList.toggle("aim", n + 1 === level);
	}

	/** @param {Advice} advice */
	advise({ name, example, cost, change, panels, key }) {
		this.advice.hidden = false;
		fill(this.advice, [
			h("h2", "What would help most"),
			h("p", h("b", name), " ", change),
			h("p.small", example, " ", cost),
			h("div.charts", panels.map(drawn)),
			h("p.small", key),
		]);
	}
}

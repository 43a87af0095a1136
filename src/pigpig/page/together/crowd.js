// Everyone's pig, as large as the space allows.

/** @import { Stance, Whole } from "./routes.js" */
import { character } from "../ui/art.js";
import { h, icon } from "../ui/dom.js";
import { guard } from "../ui/guard.js";
import { nameTag } from "../ui/names.js";

const SHAPE = 1.15; // A place's width for its height.
const TAPPABLE = 62; // Pixels that a place needs if it is a button.
const MOODS = { in: "calm", held: "happy", bust: "sad", late: "calm", empty: "calm" };

export class Crowd {
	#list = h("ol");
	element = h("div.panels.all-crowd", this.#list);
	/** By seat. @type {HTMLElement[]} */
	#places = [];
	#count = 0;
	#drawn = "";
	#tapped;

	/** @param {(seat: number) => void} [tapped] With it, each place is a button. */
	constructor(tapped) {
		this.#tapped = tapped;
		new ResizeObserver(() => this.#fit()).observe(this.element);
	}

	/**
	 * @param {Whole} now
	 * @param {Stance[]} stances
	 * @param {{ready?: number[], tappable?: number[], nervous?: boolean}} marks
	 */
	draw(now, stances, { ready = [], tappable = [], nervous = false }) {
		this.#seat(now);
		this.#places.forEach((place, seat) => {
			const stance = stances[seat];
			const mood = nervous && stance === "in" ? "worried" : MOODS[stance];
			place.dataset.stance = stance;
			place.classList.toggle("all-ready", ready.includes(seat));
			place.firstElementChild?.setAttribute("data-mood", mood);
			if (!this.#tapped) return;
			place.setAttribute("aria-pressed", `${stance === "held"}`);
			place.setAttribute("aria-disabled", `${!tappable.includes(seat)}`);
		});
	}

	/** A pig is slow to draw, so only a seat that has changed gets a new one. @param {Whole} now */
	#seat({ players, page }) {
		const drawn = JSON.stringify([players, page.pigs]);
		if (drawn === this.#drawn) return;
		this.#drawn = drawn;
		// A first name has a line to itself, and the rest of the name has another.
		const firsts = players.map((name) => name.split(" ")[0]);
		const rests = players.map((name, seat) => name.slice(firsts[seat].length + 1));
		this.#list.style.setProperty("--lines", rests.some(Boolean) ? "2" : "1");
		players.forEach((name, seat) => {
			const [old, who] = [this.#places[seat], `${page.pigs[seat]} ${name}`];
			const rest = rests[seat] && [" ", nameTag(rests, seat)];
			const tag = h("span.all-name", nameTag(firsts, seat), rest);
			if (old?.dataset.who === who) {
				if (!tag.isEqualNode(old.children[1])) old.children[1].replaceWith(tag);
				return;
			}
			const onclick = () => {
				guard(this.#places[seat]);
				this.#tapped?.(seat);
			};
			const parts = [character("pig", page.pigs[seat]), tag, icon("tick")];
			const place = this.#tapped
				? h("button.all-place", { type: "button", "aria-label": name, onclick }, parts)
				: h("div.all-place", parts);
			place.dataset.who = who;
			this.#places[seat] = place;
			const item = h("li", { hidden: !name }, place);
			if (old) old.parentElement?.replaceWith(item);
			else this.#list.append(item);
		});
		this.#count = players.filter(Boolean).length;
		this.#fit();
	}

	#fit() {
		const count = Math.max(1, this.#count);
		const [width, height] = [this.element.clientWidth, this.element.clientHeight];
		const most = this.#tapped ? Math.max(1, Math.floor(width / TAPPABLE)) : count;
		/** @param {number} columns */
		const size = (columns) =>
			Math.min(width / columns, (SHAPE * height) / Math.ceil(count / columns));
		let columns = 1;
		for (let more = 2; more <= Math.min(most, count); more++) {
			if (size(more) > size(columns)) columns = more;
		}
		const fitted = Math.max(size(columns), this.#tapped ? TAPPABLE : 0);
		this.#list.style.setProperty("--columns", `${columns}`);
		this.#list.style.setProperty("--tall", `${Math.floor(fitted / SHAPE)}px`);
		this.#list.classList.toggle("all-nameless", fitted < 44);
	}
}

// What a die is like, in words. Python judges it.

/** @import { Face } from "../net/routes.js" */
import { failure } from "../net/failure.js";
import { call } from "../net/transport.js";
import { fill, h } from "../ui/dom.js";
import { _ } from "../ui/language.js";
import { wait } from "../ui/motion.js";
import { speak } from "../ui/speech.js";

const SETTLE = 300; // Milliseconds without a change before a die is solved.

export class Facts {
	#risk = h("p");
	#worth = h("p.worth");
	#meter = h("div.meter", { "aria-hidden": true });
	/** The die on show. @type {Face[]} */
	#faces = [];
	/** One die is solved at a time, and those that were passed over never are. */
	#solving = Promise.resolve();

	/** @param {number} goal */
	constructor(goal) {
		const terms = _("In races to {goal}, taking turns to start, if both play their best.", {
			goal,
		});
		this.element = h("div.facts", [
			h("div", { role: "status" }, this.#risk, this.#worth),
			this.#meter,
			h("p.small", terms),
		]);
	}

	/** @param {Face[]} faces */
	async show(faces) {
		this.#faces = faces;
		this.element.classList.add("stale");
		const read = await call("POST page/dice/read", { body: { faces } }).catch(failure);
		if (faces !== this.#faces) return;
		this.element.classList.toggle("faulty", "message" in read);
		fill(this.#risk, "message" in read ? read.message : read.risk);
		fill(this.#worth, "risk" in read && _("Thinking…"));
		if ("message" in read) return;
		await wait(SETTLE);
		this.#solving = this.#solving.then(() => this.#solve(faces, read.risk));
	}

	/** @param {Face[]} faces @param {string} risk */
	async #solve(faces, risk) {
		if (faces !== this.#faces || !this.element.isConnected) return;
		const worth = await call("POST page/dice/worth", { body: { faces } }).catch(failure);
		if (faces !== this.#faces) return;
		fill(this.#worth, "message" in worth ? worth.message : worth.text);
		if ("message" in worth) return;
		this.#meter.style.setProperty("--share", `${worth.chance}`);
		this.element.classList.remove("stale");
		speak(`${risk} ${worth.text}`);
	}
}

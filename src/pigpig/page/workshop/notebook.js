// One player's code and steps done, kept in the device's database as they type.

/** @import { Work } from "./shapes.js" */
import { state } from "../app/python.js";
import { botMoved } from "../app/released.js";
import { ask } from "../device/token.js";
import { failure } from "../net/failure.js";

export class Notebook {
	/** @type {Work} */
	work = { code: null, done: 0 };
	#name;
	#on;
	/** The last work known to be in the browser's store. */
	#stored = this.work;
	#saving = false;
	#otherTabs = new BroadcastChannel("pigpig's workshop");

	/**
	 * @param {string} name
	 * @param {{read(): void, saved(is: boolean): void}} on
	 */
	constructor(name, on) {
		this.#name = name;
		this.#on = on;
		this.#otherTabs.onmessage = ({ data }) => data === name && this.read().catch(failure);
		addEventListener("beforeunload", (event) => this.#unsaved && event.preventDefault());
		// Once there is room again, any write stores all that was waiting.
		state.addEventListener("change", () => state.storing && this.#save());
	}

	/** Take up what is stored, unless that would lose something typed here. */
	async read() {
		await botMoved;
		const before = this.work;
		if (this.#unsaved) return this.#save();
		const stored = await ask("POST page/workshop", { body: { name: this.#name } });
		if (this.work !== before) return;
		this.work = this.#stored = stored;
		this.#on.read();
	}

	/** @param {Work} work */
	write(work) {
		this.work = work;
		this.#save();
	}

	get #unsaved() {
		return this.work !== this.#stored;
	}

	/** One at a time, and of all that is typed meanwhile only the latest. */
	async #save() {
		if (this.#saving || !this.#unsaved) return;
		const { work } = this;
		this.#saving = true;
		const failed = await ask("POST page/workshop/save", { body: { name: this.#name, ...work } })
			.then(() => !state.storing)
			.catch(failure);
		this.#saving = false;
		this.#on.saved(!failed);
		if (!failed) {
			this.#stored = work;
			this.#otherTabs.postMessage(this.#name);
		}
		if (this.work !== work) this.#save();
	}
}

// A class list: the box to paste it in, what was read there, and the ticks that put that right.

/** @import { Picks, Preview } from "./routes.js" */
import { ask } from "../device/token.js";
import { Failure, failure } from "../net/failure.js";
import { button, field } from "../ui/controls.js";
import { fill, h, icon } from "../ui/dom.js";
import { _ } from "../ui/language.js";

const TYPING = 250; // Milliseconds after a key, before the list is read.

export class ClassList {
	#text = h("textarea.all-list", {
		rows: 3,
		placeholder: _("Paste a class list, or type a name on each line."),
		spellcheck: "false",
		autocomplete: "off",
	});
	#unveil = button("slim", "", _("Show all that I pasted"), () => this.#veil(false));
	#columns = h("div.all-ticks", { role: "group", "aria-label": _("Columns") });
	#note = h("p.small", { role: "status" });
	#rows = h("div.all-ticks", { role: "group", "aria-label": _("Players") });
	element = h("div.card", [
		field(_("Names, if you like"), this.#text),
		[this.#columns, this.#note, this.#rows],
	]);
	/** @type {Picks} */
	#picks = { flipped: [] };
	#typed;
	#timer = 0;
	#asked = 0;
	/** The names of a known class, until they are edited. They need no guessing. */
	#known;

	/** @param {string[]} names */
	constructor(names) {
		this.#known = names;
		this.#text.value = names.map((name) => (/[",;|]/.test(name) ? quoted(name) : name)).join("\n");
		this.#typed = this.#text.value;
		// The screen may be on the projector already, and a spreadsheet has more than names in it.
		this.#text.addEventListener("paste", () => {
			this.#picks = { flipped: [] };
			this.#veil(true);
		});
		this.#text.addEventListener("input", () => {
			const [was, is] = [this.#typed, this.#text.value];
			// The ticks stand through a change that moves no row.
			const moved = !is.startsWith(was) && is.split("\n").length !== was.split("\n").length;
			if (moved) this.#picks.flipped = [];
			if (!is) this.#picks = { flipped: [] };
			[this.#known, this.#typed] = [[], is];
			clearTimeout(this.#timer);
			this.#timer = setTimeout(() => this.#refresh(), TYPING);
		});
		this.#veil(false);
		this.#refresh();
	}

	/** The names that are ticked. Throws a `Failure` if the list needs putting right. */
	async read() {
		const { names, problem } = await this.#ask();
		if (!problem) return names;
		this.element.scrollIntoView({ block: "nearest" });
		throw new Failure(400, { error: "bad_input", message: problem });
	}

	/** @returns {Promise<Preview>} */
	async #ask() {
		const [text, { flipped }] = [this.#text.value, this.#picks];
		if (this.#known.length || !text) {
			const rows = this.#known.map((name, id) => ({ id, name, ticked: !flipped.includes(id) }));
			const names = rows.filter(({ ticked }) => ticked).map(({ name }) => name);
			return { names, rows, offered: [], columns: [], across: false, note: "", problem: null };
		}
		try {
			return await ask("POST page/together/names", { body: { text, ...this.#picks } });
		} catch (error) {
			if (failure(error).code !== "too_big") throw error;
			const message = _("That is too much to paste. Copy only the columns with names.");
			throw new Failure(413, { error: "too_big", message });
		}
	}

	async #refresh() {
		const asked = ++this.#asked;
		const read = await this.#ask().catch(failure);
		if (asked !== this.#asked) return;
		if (!(read instanceof Failure)) return this.#draw(read);
		fill(this.#columns, this.#unveil);
		fill(this.#note, h("b", read.message));
		fill(this.#rows);
	}

	/** @param {boolean} is */
	#veil(is) {
		this.#text.classList.toggle("all-veiled", is);
		this.#unveil.hidden = !is;
	}

	/** @param {Partial<Picks>} picks */
	#pick(picks) {
		this.#picks = { ...this.#picks, ...picks };
		this.#refresh();
	}

	/** @param {Preview} read */
	#draw({ names, rows, offered, columns, across, note, problem }) {
		if (!offered.length) this.#veil(false);
		// Between the two ways of reading, the rows are numbered differently.
		/** @param {number} id */
		const pickColumn = (id) => {
			if (across) return this.#pick({ across: false, columns: [id], flipped: [] });
			this.#pick({ across, columns: toggled(this.#picks.columns ?? columns, id) });
		};
		const everyCell = () => this.#pick({ across: !across, flipped: [] });
		fill(
			this.#columns,
			offered.length > 0 && [
				h("b", _("Take from:")),
				offered.map(({ id, label }) =>
					tick(`column ${id}`, label, !across && columns.includes(id), () => pickColumn(id)),
				),
				tick("across", _("Every cell is a player"), across, everyCell),
				this.#unveil,
			],
		);
		const count = names.length > 0 && _("Names: {count}.", { count: names.length });
		const said = problem ?? count;
		fill(
			this.#note,
			said ? [h("b", said), " ", note] : _("With no names, everyone keeps their own score."),
		);
		/** @param {number} id */
		const flip = (id) => this.#pick({ flipped: toggled(this.#picks.flipped, id) });
		fill(
			this.#rows,
			rows.map(({ id, name, ticked }) => tick(`row ${id}`, name, ticked, () => flip(id))),
		);
	}
}

/** @type {(key: string, label: string, checked: boolean, onchange: () => void) => HTMLElement} */
const tick = (key, label, checked, onchange) =>
	h(
		"label",
		h("input", { type: "checkbox", checked, onchange, "data-key": key }),
		icon("tick"),
		h("bdi", label),
	);

/** @type {(ids: number[], id: number) => number[]} */
const toggled = (ids, id) => (ids.includes(id) ? ids.filter((each) => each !== id) : [...ids, id]);

/** A name as a spreadsheet's cell, so that it is read back whole. @param {string} name */
const quoted = (name) => `"${name.replaceAll('"', '""')}"`;

// Make a die: lay one open, change its faces, keep it, and hand it on.

/** @import { Shelf } from "../net/dice.js" */
/** @import { Face } from "../net/routes.js" */
import { currentPlayer, playerNamed } from "../device/players.js";
import { ask } from "../device/token.js";
import { call } from "../net/transport.js";
import { inApp } from "../net/where.js";
import { faceName, ownFace } from "../ui/art.js";
import { button, copy, dialog, dismiss } from "../ui/controls.js";
import { fill, h, weave } from "../ui/dom.js";
import { laidOpen, WORDS } from "../ui/faces.js";
import { guard } from "../ui/guard.js";
import { _ } from "../ui/language.js";
import { toast } from "../ui/notices.js";
import { speak } from "../ui/speech.js";
import { loadStyle } from "../ui/style.js";
import { Facts } from "./facts.js";

await loadStyle("maker");

const PIPPED = [1, 2, 3, 4, 5, 6];
const PALETTE = [...PIPPED, ...WORDS];

/** A die as an address has it. A chat would cut a link at a comma. @param {Face[]} faces */
export const addressOf = (faces) => `die/${faces.join("-")}`;

export class Maker {
	/** Whatever uses the die puts its buttons here. */
	actions = h("div.stack");
	#die = h("div.made", { role: "group", "aria-label": _("The die's faces") });
	#palette = h("div.palette", { role: "group", "aria-label": _("What to put on this face") });
	#effect = h("p.small.effect");
	#tools = h("div.row");
	#link = h("div.handed");
	#shelves = h("div.shelves");
	#facts;
	#shelf;
	/** The place of the face that the palette changes, from 0. */
	#at = 1;

	/**
	 * @param {Face[] | null} [faces] Otherwise, the plain die.
	 * @param {string} [name] Whose dice to offer, if this device knows them. Otherwise its player's.
	 */
	static async open(faces, name = "") {
		const body = { name: (playerNamed(name) ?? currentPlayer()).name };
		return new Maker(await ask("POST page/dice", { body }), faces);
	}

	/** @param {Shelf} shelf @param {Face[] | null} [faces] */
	constructor(shelf, faces) {
		this.#shelf = shelf;
		this.faces = faces ?? shelf.ready[0].faces;
		this.goal = shelf.goal;
		this.#facts = new Facts(shelf.goal);
		/** Every change of `faces` reaches it as a `change` event. */
		this.element = h("div.maker", [
			h("div.stack", this.#die, this.#palette, this.#effect),
			h("div.stack", this.#facts.element, this.actions, this.#tools, this.#link),
			this.#shelves,
		]);
		this.#facts.show(this.faces);
		this.#draw();
	}

	/** Resolves if the faces make a die, and otherwise throws why not. */
	check() {
		return call("POST page/dice/read", { body: { faces: this.faces } });
	}

	/** @param {Face[]} faces */
	#change(faces, at = this.#at) {
		this.faces = faces;
		this.#at = Math.min(at, faces.length - 1);
		this.#facts.show(faces);
		fill(this.#link);
		this.#draw();
		this.element.dispatchEvent(new Event("change", { bubbles: true }));
	}

	/** @param {Face} face */
	#put(face) {
		this.#change(this.faces.with(this.#at, face));
		speak(typeof face === "number" ? `${face}` : this.#shelf.effects[face]);
	}

	/** A tap picks a face, and each further tap turns it into the next kind. @param {number} at */
	#tap(at) {
		const next = PALETTE[(PALETTE.indexOf(this.faces[at]) + 1) % PALETTE.length];
		if (at === this.#at) return this.#put(next);
		this.#at = at;
		this.#draw();
	}

	#draw() {
		const { faces } = this;
		const [now, { effects, max_face }] = [faces[this.#at], this.#shelf];
		/** @type {(label: string, key: string, pressed: boolean, onclick: () => void) => {}} */
		const key = (label, key, pressed, onclick) => ({
			type: "button",
			"aria-label": label,
			"aria-pressed": pressed,
			"data-key": key,
			onclick,
		});
		const sides = faces.map((face, at) => {
			const label = _("Face {number}: {face}", { number: at + 1, face: faceName(face) });
			return h(
				"button",
				key(label, `${at}`, at === this.#at, () => this.#tap(at)),
				ownFace(face),
			);
		});
		fill(this.#die, sides);
		const choices = PALETTE.map((face) =>
			h(
				"button",
				key(faceName(face), `${face}`, face === now, () => this.#put(face)),
				[ownFace(face), typeof face === "string" && faceName(face)],
			),
		);
		const larger = Array.from(
			{ length: max_face - PIPPED.length },
			(_each, n) => n + 1 + PIPPED.length,
		);
		const other = h("select", { "aria-label": _("A larger number"), "data-key": "larger" }, [
			h("option", { hidden: true }, `${larger[0]}+`),
			larger.map((number) => h("option", { selected: number === now }, number)),
		]);
		other.addEventListener("change", (event) => {
			event.stopPropagation();
			this.#put(Number(other.value));
		});
		fill(this.#palette, choices, other, this.#sizes());
		fill(this.#effect, effects[typeof now === "number" ? "number" : now]);
		this.#drawShelves();
	}

	#sizes() {
		const { faces } = this;
		const [fewest, most] = this.#shelf.faces;
		const more = () => this.#change([...faces, faces[this.#at]], faces.length);
		const fewer = () => this.#change(faces.toSpliced(this.#at, 1));
		/** @type {(key: string, disabled: boolean) => {}} */
		const state = (key, disabled) => ({ "data-key": key, disabled });
		return h("div.row", [
			button("slim", "plus", _("Add a face"), more, state("more", faces.length >= most)),
			button("slim", "close", _("Remove face"), fewer, state("fewer", faces.length <= fewest)),
		]);
	}

	#drawShelves() {
		const { name, kept, ready } = this.#shelf;
		const isKept = kept.some((faces) => `${faces}` === `${this.faces}`);
		const keep = () => this.#store("keep", this.faces);
		fill(this.#tools, [
			button("slim", isKept ? "tick" : "save", isKept ? _("Kept") : _("Keep it"), keep, {
				"data-key": "keep",
			}),
			button("slim", "link", _("Copy link"), () => this.#hand(), { "data-key": "link" }),
		]);
		/** @param {Face[]} faces @param {string} [called] */
		const offer = (faces, called) => {
			const onclick = () => {
				this.#change(faces);
				this.#die.scrollIntoView({ block: "nearest" });
				guard(this.element);
			};
			const state = {
				"aria-current": `${faces}` === `${this.faces}`,
				"data-key": called ?? `${faces}`,
			};
			return h(
				"button.button.shelved",
				{ type: "button", onclick, ...state },
				called,
				laidOpen(faces),
			);
		};
		/** @param {Face[]} faces */
		const remove = async (faces) => {
			await this.#store("remove", faces);
			toast(
				_("The die is removed."),
				button("slim", "undo", _("Undo"), () => this.#store("keep", faces)),
			);
		};
		const own = kept.map((faces, n) => {
			const label = _("Remove die {number}", { number: n + 1 });
			return h(
				"li",
				offer(faces),
				button("round plain", "close", label, () => remove(faces)),
			);
		});
		const made = ready.map(({ name, faces }) => h("li", offer(faces, name)));
		fill(this.#shelves, [
			kept.length > 0 && [
				h("b", weave(_("{name}'s dice"), { name: h("bdi", name) })),
				h("ul.kept", own),
			],
			h("b", _("Ready-made dice")),
			h("ul", made),
		]);
	}

	/** @param {"keep" | "remove"} how @param {Face[]} faces */
	async #store(how, faces) {
		this.#shelf = await ask(`POST page/dice/${how}`, { body: { name: this.#shelf.name, faces } });
		toast("");
		this.#drawShelves();
		guard(this.#shelves);
	}

	async #hand() {
		const { faces } = await this.check();
		const here = { home: new URL(".", location.href).href.slice(0, -1), reachable: true };
		const { home, reachable } = inApp ? here : await call("GET page/address");
		const link = h("p.link", `${home}/#${addressOf(faces)}`);
		const command = h("code", "pigpig serve --lan");
		fill(this.#link, [
			link,
			!reachable && h("p.small", weave(_("For phones, start with {command}"), { command })),
		]);
		copy(link);
	}
}

/**
 * Let a player have a die of their own.
 * @param {string} name
 * @param {Face[] | null | undefined} faces The one that they have.
 * @param {(faces: Face[] | null) => unknown} picked With null, the table's dice. It may throw.
 */
export async function pickDie(name, faces, picked) {
	const maker = await Maker.open(faces, name);
	/** @param {boolean} own */
	const use = async (own) => {
		await picked(own ? (await maker.check()).faces : null);
		dismiss(box);
	};
	fill(maker.actions, [
		button("go", "tick", _("Use this die"), () => use(true)),
		faces && button("slim", "undo", _("Use the table's dice"), () => use(false)),
	]);
	const box = dialog(_("{name}'s die", { name }), maker.element);
}

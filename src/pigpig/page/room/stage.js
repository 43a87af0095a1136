// The middle of the game: the dice, this turn's points, and two characters who react to them.

/** @import { DiceKind, Face, GameState, Mood, Outcome } from "../net/routes.js" */
import { character, picture, rolled } from "../ui/art.js";
import { button } from "../ui/controls.js";
import { fill, find, h } from "../ui/dom.js";
import { _ } from "../ui/language.js";
import { animate, calm, hop, tumble } from "../ui/motion.js";
import { announce } from "../ui/notices.js";

const TUMBLE = 480; // Milliseconds, like the next.
const READING = 4000;

/** What is called out for a roll that does more than add its number. @param {Face | string | null} outcome */
export const shoutFor = (outcome) =>
	({
		bust: _("Bust!"),
		wipe: _("Wipe!"),
		half: _("Half!"),
		bank: _("Bank!"),
		double: _("Double!"),
	})[`${outcome}`];

/** The dice that a seat rolls. The table's usual ones also serve the roll-off. @type {(page: GameState["page"], seat: number) => DiceKind & {verb: string}} */
export function diceOf(page, seat) {
	const faces = page.seats[seat].die;
	if (!faces) return page;
	const ending = ["half", "bust", "wipe"];
	const bust = faces.flatMap((face, n) => (ending.includes(`${face}`) ? [n + 1] : []));
	return { dice: 1, sides: faces.length, coin: false, bust, faces, verb: _("Roll") };
}

export class Stage {
	banner = h("p.banner");
	corners = [h("div"), h("div")];
	points = h("b.points");
	pot = h("p.pot", h("span.pot-top", picture("coin"), this.points), h("span", " ", _("this turn")));
	/** Milliseconds more that the dice stay in the air. */
	suspense = 0;
	#dice = h("div.tray");
	#bubble = h("div.speech");
	#actors = [h("div.actor"), h("div.actor")];
	/** The seats of the two actors. @type {number[]} */
	#cast = [];
	/** @type {Map<number, [Mood, string]>} */
	#moods = new Map();
	/** @type {{seat?: number, at: number} | null} */
	#said = null;

	/** @param {GameState} now */
	constructor({ page, players }) {
		this.page = page;
		this.players = players;
		/** The dice that are shown next. @type {DiceKind} */
		this.inHand = page;
		this.element = h("section.stage", { "aria-label": _("The dice") }, [
			h("div.stage-top", this.corners[0], this.banner, this.corners[1]),
			this.#dice,
			this.#bubble,
			h("div.cast", this.#actors[0], this.pot, this.#actors[1]),
		]);
		this.blank();
	}

	/** Show dice that are yet to be rolled, after any faces entered so far. @param {number[]} faces */
	blank(faces = []) {
		const { dice, coin } = this.inHand;
		const unknown = Array(dice).fill(coin ? 2 : 0);
		this.rest([...faces, ...unknown].slice(0, dice), faces.length ? "gain" : "idle");
	}

	/**
	 * Two players keep their sides. In a crowd, the mover faces the speaker or the next player.
	 * @param {{seat: number, turn: number}} shown
	 */
	draw({ seat, turn }) {
		const count = this.players.length;
		const speaker = this.#said?.seat ?? seat;
		const cast = count === 2 ? [0, 1] : [seat, speaker === seat ? (seat + 1) % count : speaker];
		cast.forEach((who, side) => {
			const actor = this.#actors[side];
			const { look, pig } = this.page.seats[who];
			if (this.#cast[side] !== who) fill(actor, character(look, pig));
			const [mood, act] = this.#moods.get(who) ?? ["calm", ""];
			actor.firstElementChild?.setAttribute("data-mood", mood);
			Object.assign(actor.dataset, { act, who: look });
			actor.classList.toggle("active", who === seat);
		});
		this.#cast = cast;
		this.#point();
		fill(this.points, turn);
	}

	/** @param {number} seat @param {Mood} mood @param {string | null} [act] */
	feel(seat, mood, act) {
		this.#moods.set(seat, [mood, act ?? ""]);
	}

	relax() {
		this.#moods.clear();
	}

	/** Put words in a seat's mouth, or in nobody's. @param {string} text @param {number} [seat] */
	say(text, seat) {
		this.#said = text ? { seat, at: performance.now() } : null;
		this.#point();
		fill(this.#bubble, text && h("p.bubble", { class: text.length > 70 ? "long" : "" }, text));
	}

	/** Give a hint, with its figures a tap away. @param {string} simple @param {string} [figures] */
	advise(simple, figures) {
		this.say(simple);
		if (!figures) return;
		const why = () => {
			this.say(figures);
			announce(figures);
			find(".roll, .face")?.focus();
		};
		this.#bubble.firstElementChild?.append(" ", button("slim why", "", _("Why?"), why));
	}

	#point() {
		this.#bubble.dataset.side = `${this.#cast.indexOf(this.#said?.seat ?? -1)}`;
	}

	/** Play has moved on. A monster's words stay until there has been time to read them. */
	hush() {
		if (this.#said?.seat === undefined || performance.now() - this.#said.at > READING) this.say("");
	}

	/** Show dice lying still. @param {number[]} faces @param {Outcome | "idle"} look */
	rest(faces, look) {
		this.#dice.dataset.look = look;
		const { bust, faces: own } = this.#take();
		const dice = faces.map((face) => rolled(face, this.inHand));
		const special = !faces.some((face) => bust.includes(face));
		for (const [n, face] of faces.entries()) {
			dice[n].classList.toggle("guilty", special || bust.includes(face));
		}
		const called = own && look !== "idle" ? own[faces[0] - 1] : look;
		const shout = shoutFor(called);
		fill(this.#dice, dice, shout && h("b.shout", { "data-for": called }, shout));
	}

	#take() {
		this.element.style.setProperty("--dice", `${this.inHand.dice}`);
		return this.inHand;
	}

	dim() {
		this.#dice.dataset.look = "idle";
		this.#dice.querySelector(".shout")?.remove();
	}

	/** @param {number[]} faces @param {Outcome} look */
	async tumble(faces, look) {
		if (this.page.real) return this.rest(faces, look);
		const dice = this.#take();
		const hidden = dice.coin ? 2 : 0;
		const cups = faces.map((face) => h("span.cup", rolled(calm() ? face : hidden, dice)));
		this.#dice.dataset.look = "rolling";
		fill(this.#dice, cups);
		await tumble(cups, dice, { duration: TUMBLE + this.suspense, height: 45 });
		this.rest(faces, look);
		if (look === "gain" || look === "bank") hop(this.pot);
		else animate(this.#dice, { translate: ["0", "-4%", "4%", "-3%", "2%", "0"] }, 380);
	}
}

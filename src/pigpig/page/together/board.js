// The big screen: for a host who does not play, for a game on one screen, and for watchers.

/** @import { Together } from "./together.js" */
/** @import { Round, Stance, Whole } from "./routes.js" */
import { attempt, button } from "../ui/controls.js";
import { fill, find, h } from "../ui/dom.js";
import { guard, refuse } from "../ui/guard.js";
import { _ } from "../ui/language.js";
import { Pad } from "../ui/pad.js";
import { play } from "../ui/sound.js";
import { Crowd } from "./crowd.js";
import { View } from "./view.js";

const FORWARD = [" ", "PageDown", "ArrowRight"]; // A clicker sends one of the last two.
const BACK = ["PageUp", "ArrowLeft"];

/** @extends {View<Whole>} */
export class Board extends View {
	#crowd;
	/** @type {Pad | undefined} */
	#pad;
	/** Whether a roll of real dice, or a take back, is on its way. */
	#sending = false;
	#tally = h("p.all-tally");
	#undo = button("slim undo", "undo", _("Take back"), () => this.#takeBack());
	#allSat = button("slim hold", "", _("Everyone is sitting"), () => this.#everyoneSits());
	/** Taps that are still on their way, by seat. @type {Map<number, {sits: boolean}>} */
	#taps = new Map();

	/** @param {Together} room @param {AbortSignal} signal @param {Round} game */
	constructor(room, signal, game) {
		super(room, signal);
		this.#crowd = new Crowd(room.shared ? undefined : (seat) => attempt(() => this.#tap(seat))());
		this.go.classList.add("go", "big", "roll");
		if (game.real) {
			this.#pad = new Pad(game, {
				rolled: (dice) => attempt(() => this.#send(() => this.goOn(dice)))(),
				changed: () => {
					this.stage.refresh();
					this.redraw();
				},
			});
		}
		const people = game.scored && h("div.all-people", this.#tally, this.#crowd.element);
		this.show(`all-board ${game.scored ? "" : "all-alone"}`, people, this.controls);
		if (!room.now.page.you?.host) return;
		const own = [this.#allSat, this.#pad?.element];
		fill(this.controls, this.#undo, this.pause, own, this.go, this.after);
		this.#bindKeys(signal);
	}

	get entered() {
		return this.#pad?.faces ?? [];
	}

	/** @param {AbortSignal} signal */
	#bindKeys(signal) {
		/** @param {KeyboardEvent} event */
		const press = (event) => {
			const { key, target } = event;
			const asking = this.asking?.open && this.asking;
			const [back, forward] = asking
				? asking.querySelectorAll(".row button")
				: [this.#undo, this.go];
			const control = FORWARD.includes(key) ? forward : BACK.includes(key) && back;
			const focused = target instanceof Element && target.closest("button, a");
			if (!(control instanceof HTMLElement) || event.altKey) return;
			if ((!asking && find("dialog[open]")) || (key === " " && focused && focused !== control))
				return;
			event.preventDefault();
			if (!control.hidden && !event.repeat) control.click();
		};
		addEventListener("keydown", press, { signal });
		// Or else the space bar would press again whatever was last tapped.
		const release = (/** @type {MouseEvent} */ { detail }) => detail > 0 && this.heading.focus();
		find("main")?.addEventListener("click", release, true);
	}

	/** The seats that have been tapped since the last roll. */
	get #sitting() {
		const { chosen, still_in } = this.now;
		if (this.room.shared) return [];
		return still_in.filter((seat) => this.#taps.get(seat)?.sits ?? chosen.includes(seat));
	}

	/** @param {number} seat */
	async #tap(seat) {
		const { roll, still_in, page } = this.now;
		if (this.stage.busy || !page.game?.can_hold || !still_in.includes(seat)) return;
		this.#pad?.drop(); // Players choose before a roll, so it is entered afresh.
		const tap = { sits: !this.#sitting.includes(seat) };
		this.#taps.set(seat, tap);
		play(tap.sits ? "hold" : "oink");
		this.redraw();
		try {
			await this.room.act("tap", { roll, seat, move: tap.sits ? "hold" : "stay" });
		} finally {
			if (this.#taps.get(seat) === tap) this.#taps.delete(seat);
			this.redraw();
		}
	}

	async #everyoneSits() {
		const { roll } = this.now;
		if (this.stage.busy || this.#sending) return refuse(this.#allSat);
		this.#pad?.drop();
		await this.room.act("tap", { roll, seat: 0, move: "hold" });
		await this.room.act("go", { roll });
	}

	/** Send a change, while the pad keeps any faces that follow it. @param {() => Promise<void>} change */
	async #send(change) {
		this.#sending = true;
		this.#pad?.ask(0);
		try {
			await change();
		} catch (error) {
			this.#pad?.drop();
			throw error;
		} finally {
			this.#sending = this.room.undoing = false;
			this.stage.refresh();
			this.redraw();
		}
	}

	async #takeBack() {
		// Each tap goes one face or roll further back, so a double tap must not count twice.
		guard(this.#undo);
		if (this.#pad?.takeBack()) return;
		if (this.stage.busy || this.#sending || !this.now.page.game?.can_undo)
			return refuse(this.#undo);
		this.room.undoing = true;
		await this.#send(() => this.room.act("undo", { roll: this.now.roll }));
	}

	/** @param {Whole} now @param {Round} game */
	revealed(now, game) {
		super.revealed(now, game);
		const before = now.page.stances.map((stance) => (stance === "bust" ? "in" : stance));
		this.#crowd.draw(now, before, { nervous: true });
		fill(this.#tally, _("Still in: {count}", { count: game.standing }));
	}

	/** @param {Round} game */
	draw(game) {
		const { now } = this;
		const { stances, shared } = now.page;
		const [sitting, over] = [this.#sitting, now.status === "over"];
		const choosers = game.can_hold ? now.still_in : [];
		/** The final screen stays up, so it singles nobody out. @type {Stance[]} */
		const shown = stances.map((stance, seat) => (over || sitting.includes(seat) ? "held" : stance));
		this.#crowd.draw(now, shown, { ready: shared ? now.chosen : [], tappable: choosers });
		const standing = _("Still in: {count}", { count: game.standing - sitting.length });
		const chosen = shared
			? _("Chosen: {count}", { count: now.chosen.length })
			: _("Tap whoever sits down");
		const tally = game.ended
			? [_("Players: {count}", { count: now.page.players })]
			: [standing, game.can_hold && chosen];
		fill(
			this.#tally,
			tally.map((text) => text && h("span", text)),
		);
		const allSit = game.can_hold && sitting.length === choosers.length;
		const padded = game.real && !over && !allSit;
		super.draw(game, allSit);
		this.go.hidden ||= padded;
		if (this.#pad) this.#pad.element.hidden = !padded;
		this.#undo.hidden = shared;
		this.#undo.setAttribute("aria-disabled", `${!game.can_undo && !this.#pad?.begun}`);
		this.#allSat.hidden = game.scored || over;
		this.#allSat.disabled = !game.can_hold;
		if (!padded) this.#pad?.drop();
		this.#pad?.enable(padded);
		this.#pad?.ask(padded && !this.#sending ? game.dice.length : 0);
	}
}

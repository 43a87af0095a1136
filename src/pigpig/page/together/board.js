// The big screen: for a host who does not play, for a game on one screen, and for watchers.

/** @import { Together } from "./together.js" */
/** @import { Now, Round, Stance, Whole } from "./routes.js" */
import { attempt, button } from "../ui/controls.js";
import { fill, find, h } from "../ui/dom.js";
import { guard, SETTLE } from "../ui/guard.js";
import { confetti, wait } from "../ui/motion.js";
import { Pad } from "../ui/pad.js";
import { bar, show } from "../ui/screen.js";
import { play } from "../ui/sound.js";
import { Crowd } from "./crowd.js";
import { afterGame, goButton, goOn, pauseButton, roomButtons } from "./hosting.js";
import { Stage } from "./stage.js";

const FORWARD = [" ", "PageDown", "ArrowRight"]; // A clicker sends one of the last two.
const BACK = ["PageUp", "ArrowLeft"];

export class Board {
	#room;
	#stage;
	#crowd;
	#go;
	#pause;
	#after;
	/** @type {Pad | undefined} */
	#pad;
	#heading = h("h1");
	#tally = h("p.all-tally");
	#undo = button("slim undo", "undo", "Take back", () => this.#takeBack());
	#allSat = button("slim hold", "", "Everyone is sitting", () => this.#everyoneSits());
	#controls = h("div.all-controls");
	/** As last drawn. */
	#now;
	/** Taps that are still on their way, by seat. @type {Map<number, {sits: boolean}>} */
	#taps = new Map();

	/** @param {Together} room @param {Whole} now @param {Round} game @param {AbortSignal} signal */
	constructor(room, now, game, signal) {
		this.#room = room;
		this.#now = now;
		const hosting = Boolean(now.page.you?.host);
		this.#stage = new Stage(
			room,
			{
				revealed: (next) => this.#reveal(/** @type {Whole} */ (next)),
				settled: (next, round, landed) => this.#settle(/** @type {Whole} */ (next), round, landed),
			},
			signal,
		);
		this.#crowd = new Crowd(room.shared ? undefined : (seat) => attempt(() => this.#tap(seat))());
		this.#go = goButton("go big", () => this.#goOn());
		this.#pause = pauseButton(room);
		this.#after = afterGame(room, now);
		if (game.real) {
			this.#pad = new Pad(game, {
				rolled: (dice) => {
					guard(find(".pad")); // Or a double tap would begin the next roll.
					attempt(() => this.#goOn(dice))();
				},
				tapped: (dice) => {
					this.#stage.hint(dice);
					this.#draw();
				},
			});
		}
		const controls = [this.#undo, this.#pause.element, this.#allSat, this.#pad?.element];
		if (hosting) fill(this.#controls, controls, this.#go.element, this.#after);
		const people = game.scored && h("div.all-people", this.#tally, this.#crowd.element);
		show({
			classes: `all-board ${game.scored ? "" : "all-alone"}`,
			title: "All together",
			parts: [bar(this.#heading, roomButtons(room)), this.#stage.element, people, this.#controls],
		});
		if (hosting) this.#bindKeys(signal);
	}

	/** @param {Now} now */
	update(now) {
		this.#stage.update(now);
	}

	/** @param {AbortSignal} signal */
	#bindKeys(signal) {
		/** @param {KeyboardEvent} event */
		const press = (event) => {
			const { key, target } = event;
			const onControl = target instanceof Element && target.closest("button, a");
			if (find("dialog[open]") || event.altKey || (key === " " && onControl)) return;
			const control = FORWARD.includes(key) ? this.#go.element : BACK.includes(key) && this.#undo;
			if (control) event.preventDefault();
			if (control && !control.hidden && !event.repeat) control.click();
		};
		addEventListener("keydown", press, { signal });
		// Or else the space bar would press again whatever was last tapped.
		const release = (/** @type {MouseEvent} */ { detail }) => detail > 0 && this.#heading.focus();
		find("main")?.addEventListener("click", release, true);
	}

	/** The seats that have been tapped since the last roll. */
	get #sitting() {
		const { chosen, still_in } = this.#now;
		if (this.#room.shared) return [];
		return still_in.filter((seat) => this.#taps.get(seat)?.sits ?? chosen.includes(seat));
	}

	/** @param {number} seat */
	async #tap(seat) {
		const { roll, still_in, page } = this.#now;
		if (this.#stage.busy || !page.game?.can_hold || !still_in.includes(seat)) return;
		const tap = { sits: !this.#sitting.includes(seat) };
		this.#taps.set(seat, tap);
		play(tap.sits ? "hold" : "oink");
		this.#draw();
		try {
			await this.#room.act("tap", { roll, seat, move: tap.sits ? "hold" : "stay" });
		} finally {
			if (this.#taps.get(seat) === tap) this.#taps.delete(seat);
			if (!this.#stage.busy) this.#draw();
		}
	}

	async #everyoneSits() {
		const { roll } = this.#now;
		if (this.#stage.busy) return;
		await this.#room.act("tap", { roll, seat: 0, move: "hold" });
		await this.#room.act("go", { roll });
	}

	/** @param {number[]} [dice] */
	async #goOn(dice) {
		if (this.#stage.busy) return;
		try {
			await goOn(this.#room, this.#now, dice);
		} finally {
			if (!this.#stage.busy) this.#draw();
		}
	}

	async #takeBack() {
		if (this.#stage.busy || this.#pad?.takeBack() || !this.#now.page.game?.can_undo) return;
		// Each tap goes one roll further back, so a double tap must not count twice.
		const settled = wait(SETTLE);
		this.#room.undoing = true;
		await this.#room.act("undo", { roll: this.#now.roll }).finally(() => {
			this.#room.undoing = false;
		});
		await settled;
	}

	/** @param {Whole} now */
	#reveal(now) {
		const { stances, game } = now.page;
		const before = stances.map((stance) => (stance === "bust" ? "in" : stance));
		this.#crowd.draw(now, before, { nervous: true });
		fill(this.#heading, game?.banner);
		fill(this.#tally, `Still in: ${game?.standing}`);
		this.#go.draw(now, { able: false });
	}

	/** @param {Whole} now @param {Round} game @param {boolean} landed */
	#settle(now, game, landed) {
		this.#now = now;
		this.#draw();
		if (!landed || !game.result) return;
		guard(this.#controls);
		play("win");
		confetti();
	}

	#draw() {
		const now = this.#now;
		const { game, stances, shared } = now.page;
		if (!game) return;
		const [sitting, over] = [this.#sitting, now.status === "over"];
		const choosers = game.can_hold ? now.still_in : [];
		/** The final screen stays up, so it singles nobody out. @type {Stance[]} */
		const shown = stances.map((stance, seat) => (over || sitting.includes(seat) ? "held" : stance));
		this.#crowd.draw(now, shown, { ready: shared ? now.chosen : [], tappable: choosers });
		fill(this.#heading, over ? "Game over" : game.banner);
		const standing = `Still in: ${game.standing - sitting.length}`;
		const chosen = shared ? `Chosen: ${now.chosen.length}` : "Tap whoever sits down";
		const tally = game.ended
			? [`Players: ${now.page.players}`]
			: [standing, game.can_hold && chosen];
		fill(
			this.#tally,
			tally.map((text) => text && h("span", text)),
		);
		const allSit = game.can_hold && sitting.length === choosers.length;
		const padded = game.real && !over && !allSit;
		this.#go.draw(now, { able: true, allSit, hidden: padded });
		if (this.#pad) this.#pad.element.hidden = !padded;
		this.#pad?.ask(padded ? game.dice.length : 0);
		this.#pause.draw(now);
		this.#undo.hidden = shared;
		this.#undo.setAttribute("aria-disabled", `${!game.can_undo && !this.#pad?.begun}`);
		this.#allSat.hidden = game.scored || over;
		this.#allSat.disabled = !game.can_hold;
		this.#after.hidden = !over;
	}
}

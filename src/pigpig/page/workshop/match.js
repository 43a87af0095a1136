// One game for the pupil's bot, on the real game's track and stage.

import { Stage } from "../room/stage.js";
import { Track } from "../room/track.js";
/** @import { GameEvent, GameState, Move } from "../net/routes.js" */
/** @import { Fault, Order } from "./shapes.js" */
import { colour, picture } from "../ui/art.js";
import { button } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { guard } from "../ui/guard.js";
import { coins, confetti, hop, wait } from "../ui/motion.js";
import { nameTag } from "../ui/names.js";
import { announce } from "../ui/notices.js";
import { bar, go, show } from "../ui/screen.js";
import { play } from "../ui/sound.js";
import { work } from "./pythons.js";
import { withCode } from "./words.js";

let games = 0; // So that each side starts in turn.

/**
 * Play to the end, or until the bot fails.
 * @param {string} code
 * @param {number | null} level The monster's, or none for the pupil to play.
 * @param {AbortSignal} signal
 */
export async function match(code, level, signal) {
	/** @type {Match | undefined} */
	let shown;
	/** @type {Fault | undefined} */
	let fault;
	await work(["game", code, level, games++ % 2], signal, (order) => {
		fault ??= order.fault;
		if (order.room) shown ??= new Match(order.room, level, signal);
		return shown?.follow(order);
	});
	return fault;
}

class Match {
	#seq = -1;
	#now;
	#level;
	#signal;
	#thought = h("p.thought");
	#moves = {
		hold: this.#button("hold", "Hold", "bank"),
		roll: this.#button("roll", "Roll", "dice"),
	};
	#pair = h("div.moves", this.#moves.hold, this.#moves.roll);
	#controls = h("div.controls");
	/** @type {((move: Move) => void) | undefined} */
	#choose;
	/** @type {Promise<void> | undefined} */
	#paused;

	/** @param {GameState} now @param {number | null} level @param {AbortSignal} signal */
	constructor(now, level, signal) {
		this.#now = now;
		this.#level = level;
		this.#signal = signal;
		this.track = new Track(now, level ? [] : [0]);
		this.stage = new Stage(now, h("span"), h("span"));
		const title = level ? `Against ${now.players[1]}` : "Against my monster";
		fill(this.#controls, level ? h("div.row", this.#pauseButton(), this.#back()) : this.#pair);
		this.#offer(false, false);
		show({
			classes: `game two trying level-${level ?? 0}`,
			title,
			parts: [
				bar(title, !level && this.#back("round")),
				this.track.element,
				this.stage.element,
				this.#controls,
			],
			focus: level ? undefined : this.#moves.roll,
		});
		this.#controls.prepend(this.#thought);
	}

	/** @param {Order} order */
	async follow({ room, printed, thought, choose }) {
		if (printed) this.stage.say(printed.trim().slice(0, 120), this.#level ? 0 : 1);
		if (thought) {
			fill(this.#thought, withCode(thought));
			await wait(450);
			await this.#paused;
		}
		if (choose) {
			this.#offer(true, choose.can_hold);
			return new Promise((done) => {
				this.#choose = done;
			});
		}
		if (!room) return;
		const [before, seen] = [this.#now, this.#seq];
		this.#now = room;
		this.#seq = room.seq;
		for (const event of room.events.filter(({ seq }) => seq > seen)) {
			if (!this.#signal.aborted) await this.#act(event, before);
		}
		if (room.status === "playing") this.#draw(room);
		await this.#paused;
	}

	/** @param {GameEvent} event @param {GameState} before */
	async #act(event, before) {
		const { stage, track } = this;
		const { seat, text, remark } = event;
		const { scores } = this.#now;
		if (event.event === "roll") {
			if (!before.turn) stage.relax();
			play("roll");
			await stage.tumble(event.dice, event.outcome);
			if (this.#signal.aborted) return;
			stage.hush();
		}
		announce(text);
		if (event.event === "roll" && event.outcome === "gain") {
			play("gain", 1 + Math.min(event.turn, 40) / 50);
			return wait(this.#yours(seat) ? 0 : 250);
		}
		if (event.event === "start") return;
		stage.feel(seat, event.event === "roll" ? "sad" : "happy");
		if (remark) stage.feel(remark.seat, remark.mood);
		if (remark) stage.say(remark.text, remark.seat);
		this.#draw({ scores, turn: 0, seat });
		if (event.event === "win") return this.#finish(seat, text);
		play(event.event === "roll" ? "bust" : "hold");
		if (event.event === "roll") coins(before.turn, stage.pot);
		else {
			coins(before.turn, stage.pot, track.lanes[seat].banked);
			hop(track.lanes[seat].banked);
		}
		await wait(800);
		stage.dim();
		fill(this.#thought);
	}

	/** @param {number} winner @param {string} text */
	#finish(winner, text) {
		const name = nameTag(this.#now.players, winner);
		fill(this.stage.banner, this.#yours(winner) ? "You win!" : [name, "\u00a0wins!"]);
		if (winner === 0) confetti();
		const again = button("go", "again", "Again", () => go(location.hash.slice(1)));
		fill(this.#controls, fill(this.#thought, text), h("div.row", this.#back(), again));
		guard(this.#controls);
	}

	/** @param {{scores: number[], turn: number, seat: number}} shown */
	#draw(shown) {
		const { look, pig } = this.#now.page.seats[shown.seat];
		const name = nameTag(this.#now.players, shown.seat);
		this.track.draw(shown);
		this.stage.draw(shown);
		this.stage.banner.style.setProperty("--colour", colour(look, pig));
		fill(this.stage.banner, this.#yours(shown.seat) ? "Your turn!" : [name, "'s turn"]);
		this.#pair.classList.toggle("bright", this.#yours(shown.seat));
	}

	/** @param {number} seat */
	#yours(seat) {
		return !this.#level && seat === 0;
	}

	/** @param {boolean} roll @param {boolean} hold */
	#offer(roll, hold) {
		this.#moves.roll.ariaDisabled = `${!roll}`;
		this.#moves.hold.ariaDisabled = `${!hold}`;
	}

	/** @param {Move} move @param {string} label @param {string} art @returns {HTMLElement} */
	#button(move, label, art) {
		const onclick = () => {
			if (this.#moves[move].ariaDisabled === "true") return;
			this.#offer(false, false);
			this.#choose?.(move);
		};
		return h("button.button.move", { type: "button", class: move, onclick }, picture(art), label);
	}

	#back(classes = "") {
		return button(classes, classes && "close", "My code", () => go("workshop"));
	}

	#pauseButton() {
		let goOn = () => {};
		const control = button("", "", "Pause", () => {
			goOn();
			this.#paused = this.#paused
				? undefined
				: new Promise((done) => {
						goOn = done;
					});
			fill(control, this.#paused ? "Go on" : "Pause");
		});
		return control;
	}
}

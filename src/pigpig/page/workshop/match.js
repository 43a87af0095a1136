// One game for the pupil's bot, on the real game's track and stage.

/** @import { GameState, Move } from "../net/routes.js" */
/** @import { Fault, Order } from "./shapes.js" */
import { Scene } from "../room/scene.js";
import { button, pictureButton } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { guard } from "../ui/guard.js";
import { confetti, wait } from "../ui/motion.js";
import { nameTag } from "../ui/names.js";
import { bar, go, show } from "../ui/screen.js";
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

class Match extends Scene {
	#level;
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
		super(now, level ? [] : [0], signal);
		this.#level = level;
		const title = level ? `Against ${now.players[1]}` : "Against my monster";
		fill(this.#controls, level ? h("div.row", this.#pauseButton(), this.#back()) : this.#pair);
		this.#offer(false, false);
		const top = bar(title, !level && this.#back("round"));
		show({
			classes: `game two trying level-${level ?? 0}`,
			title,
			parts: [top, this.track.element, this.stage.element, this.#controls],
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
		this.now = room;
		while (this.pending.length && !this.signal.aborted) await this.step();
		if (this.signal.aborted) return;
		if (room.status === "over") return this.#finish(room.winner, room.events.at(-1)?.text);
		this.#pair.classList.toggle("bright", this.yours(room.seat));
		if (!room.turn) fill(this.#thought);
		else if (!this.yours(room.seat)) await wait(250);
		await this.#paused;
	}

	/** @param {number} winner @param {string} [text] */
	#finish(winner, text) {
		const name = nameTag(this.now.players, winner);
		fill(this.stage.banner, this.yours(winner) ? "You win!" : [name, "\u00a0wins!"]);
		if (winner === 0) confetti();
		const again = button("go", "again", "Again", () => go(location.hash.slice(1)));
		fill(this.#controls, fill(this.#thought, text), h("div.row", this.#back(), again));
		guard(this.#controls);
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
		return pictureButton(`move ${move}`, art, label, onclick);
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

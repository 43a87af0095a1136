// What is at stake, acted out: the pile, the heartbeat, and a big bank or a big loss.

/** @import { GameEvent } from "../net/routes.js" */
/** @import { Note } from "../ui/sound.js" */
import { picture } from "../ui/art.js";
import { h } from "../ui/dom.js";
import { animate, coins } from "../ui/motion.js";
import { announce } from "../ui/notices.js";
import { play, tune } from "../ui/sound.js";
import { loadStyle } from "../ui/style.js";

await loadStyle("drama");

const [BIG, HUGE] = [2, 3];
const SUSPENSE = [0, 0, 160, 320]; // Milliseconds, by tension. A bot's next roll must not overtake it.
const SHOWN = 1700;
const ROWS = 3; // Of coins, one for each degree of tension.

/** @type {(at: number) => Note[]} */
const heartbeat = (at) => [
	[at, 0.12, 150, 70],
	[at + 0.16, 0.16, 125, 55],
];
/** @type {(seconds: number) => Note[]} */
const drumroll = (seconds) =>
	Array.from({ length: seconds / 0.04 }, (_, n) => [0.04 * n, 0.03, 170 + 9 * n, 110]);
const FANFARE = tune(0.09, 0.4, [523, 659, 784, 1047, 1319, 1568, 2093]);
/** @type {Note[]} */
const CRASH = [[0, 0.9, 700, 50]];

export class Drama {
	#tension = 0;
	#splash = h("div");

	/** @param {import("./stage.js").Stage} stage */
	constructor(stage) {
		this.stage = stage;
		/** @param {number} count */
		const row = (count) =>
			h(
				"span",
				Array.from({ length: count }, () => picture("coin")),
			);
		const rows = Array.from({ length: ROWS }, (_, n) => row(ROWS - n));
		stage.pot.append(h("span.pile", { "aria-hidden": true }, rows));
	}

	/** @param {number} tension From 0 to 3. */
	tense(tension) {
		this.#tension = tension;
		this.stage.suspense = SUSPENSE[tension];
		this.stage.element.closest("main")?.setAttribute("data-tension", `${tension}`);
	}

	/** The dice leave the hand. */
	throwing() {
		this.#splash.remove();
		if (this.#tension >= BIG && !this.stage.page.real)
			play(drumroll(0.45 + this.stage.suspense / 1000));
	}

	/** An event has been shown. @param {GameEvent} event */
	react({ event, seat, next, swing }) {
		const { stage } = this;
		this.#splash.remove();
		if (event === "roll" && next === seat && this.#tension >= BIG) {
			stage.feel(seat, "worried", "sweat");
			play([...heartbeat(0.2), ...(this.#tension === HUGE ? heartbeat(0.65) : [])]);
		}
		if (!swing) return;
		const { size, points, cheer } = swing;
		const sum = h("b", { dir: "ltr" }, cheer ? `+${points}` : `−${-points}`);
		const kind = { "aria-hidden": true, "data-size": size, class: cheer ? "won" : "gone" };
		const splash = h("div.splash", kind, sum, cheer && h("span", cheer));
		this.#splash = stage.element.appendChild(splash);
		setTimeout(() => splash.remove(), SHOWN);
		play(cheer ? FANFARE.slice(0, 1 + 2 * size) : CRASH);
		if (cheer) announce(cheer);
		else animate(stage.element, { rotate: [0, -2, 2, -1, 1, 0].map((by) => `${by}deg`) }, 450);
		for (let burst = 1; burst < size; burst++) coins(12, cheer ? sum : stage.pot);
	}
}

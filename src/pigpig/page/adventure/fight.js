// One try at a monster, on the real game's track and stage.

/** @import { Run } from "../net/adventure.js" */
/** @import { GameState, Move } from "../net/routes.js" */
/** @import { Guide } from "../screens/adventure.js" */
import { ask } from "../device/token.js";
import { Scene } from "../room/scene.js";
import { diceOf } from "../room/stage.js";
import { button, pictureButton } from "../ui/controls.js";
import { fill, find, h } from "../ui/dom.js";
import { guard } from "../ui/guard.js";
import { _ } from "../ui/language.js";
import { animate, confetti, wait } from "../ui/motion.js";
import { announce } from "../ui/notices.js";
import { bar, show } from "../ui/screen.js";
import { play } from "../ui/sound.js";
import { speak, stopSpeaking } from "../ui/speech.js";
import { hearts, helpButton } from "./pieces.js";

const [PONDER, HURRIED] = [400, 130]; // Milliseconds between a monster's moves.
const THINKING = 1000; // After which it is seen to think.

let hurry = false; // It lasts from fight to fight.

export class Fight extends Scene {
	#run;
	#guide;
	#hold = this.#button("hold", _("Hold"), "bank");
	#roll = this.#button("roll", _("Roll"), "dice");
	#pair = h("div.moves", this.#hold, this.#roll);
	#controls = h("div.controls", this.#pair);
	#hearts = h("div");
	/** @type {((move: Move) => void) | undefined} */
	#choose;

	/** @param {Run} run @param {GameState} now @param {Guide} guide */
	constructor(run, now, guide) {
		super(now, [0], guide.signal);
		this.#run = run;
		this.#guide = guide;
		guide.signal.addEventListener("abort", stopSpeaking);
		const toggle = () => {
			hurry = !hurry;
			hurrying.ariaPressed = `${hurry}`;
		};
		const hurrying = button("slim hurry", "", _("Hurry"), toggle, { "aria-pressed": hurry });
		this.stage.corners[0].append(fill(this.#hearts, hearts(run.hearts)));
		this.stage.corners[1].append(hurrying);
		const habit = _("{name} says: {text}", { name: now.players[1], text: run.rival.habit });
		const help = helpButton([habit, ...(run.rules ?? [])], run);
		show({
			classes: `game two fight level-${run.beaten + 1}`,
			title: run.heading,
			parts: [bar(run.heading, help), this.track.element, this.stage.element, this.#controls],
			focus: this.#roll,
		});
		this.jump();
		if (now.events.length === 1)
			this.remark({ seat: 1, mood: "calm", text: run.rival.habit, act: null });
		this.draw({});
		this.#play();
	}

	async #play() {
		const { id } = this.#run;
		for (let seat = -1; !this.#run.outcome; ) {
			const [mine, passed] = [this.now.seat === 0, seat !== this.now.seat];
			seat = this.now.seat;
			if (passed) this.#call(mine);
			const body = { seq: this.#run.seq, move: mine ? await this.#ask() : null };
			const thinking = mine ? 0 : setTimeout(() => this.stage.say(_("Thinking…"), 1), THINKING);
			const step = ask("POST page/adventures/{id}/move", { id, body });
			this.#run = await this.#guide.taken(step.finally(() => clearTimeout(thinking)));
			this.now = this.#run.game ?? this.now;
			while (this.pending.length && !this.signal.aborted)
				await (mine ? this.step() : this.#watch());
			if (this.signal.aborted) return;
		}
		this.#finish(this.#run.outcome);
	}

	/** The turn has passed. @param {boolean} mine */
	#call(mine) {
		this.#pair.classList.toggle("bright", mine);
		this.#offer(false);
		announce(this.stage.banner.textContent);
		if (!mine) return;
		guard(this.#controls);
		play("turn");
	}

	/** @returns {Promise<Move>} */
	#ask() {
		this.#offer(true);
		return new Promise((done) => {
			this.#choose = done;
		});
	}

	/** @param {boolean} open */
	#offer(open) {
		const barred = !this.now.page.can_hold;
		this.#roll.ariaDisabled = `${!open}`;
		this.#hold.ariaDisabled = `${!open || barred}`;
		this.#hold.classList.toggle("barred", barred);
		this.#hold.ariaDescription = barred && this.now.seat === 0 ? _("Roll first") : null;
	}

	/** Show the monster's next move. In a hurry, only what ends its turn is acted out. */
	async #watch() {
		await wait(hurry ? HURRIED : PONDER);
		const [event] = this.pending;
		const plain = event.event === "roll" && event.outcome === "gain" && event.seq < this.now.seq;
		if (this.signal.aborted) return;
		if (!hurry || !plain) return this.step();
		this.seq = event.seq;
		announce(event.text);
		this.stage.inHand = diceOf(this.now.page, 1);
		this.stage.rest(event.dice, "gain");
		this.draw({ seat: 1, turn: event.turn });
	}

	/** @param {string} outcome */
	#finish(outcome) {
		const [run, won] = [this.#run, this.now.winner === 0];
		const { remark } = this.now.page;
		if (remark) this.remark(remark);
		this.stage.feel(won ? 1 : 0, "sad");
		this.draw({});
		fill(this.stage.banner, won ? _("You win!") : _("Oh no!"));
		fill(this.#hearts, hearts(run.hearts));
		const broken = !won && this.#hearts.querySelector(".lost");
		if (broken)
			animate(broken, { scale: [1, 3, 3, 1], rotate: ["0deg", "-15deg", "15deg", "0deg"] }, 1200);
		if (won) confetti();
		play(won ? "win" : "lose");
		announce(outcome);
		speak(outcome);
		const [sign, label] = won || run.over ? ["play", _("Next")] : ["again", _("Try again")];
		const next = button("go big", sign, label, () => {
			find(".flying")?.remove(); // Or confetti would hide the offers.
			this.#guide.onward(run);
		});
		guard(fill(this.#controls, h("div.card.fought", h("b", outcome), next)), { drumming: true });
		next.focus();
	}

	/** @param {Move} move @param {string} label @param {string} art @returns {HTMLElement} */
	#button(move, label, art) {
		const control = pictureButton(`move ${move}`, art, label, () => {
			if (control.ariaDisabled === "true") return;
			this.#offer(false);
			this.#choose?.(move);
		});
		return control;
	}
}

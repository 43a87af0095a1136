// A game as it is seen and heard: its track and its stage, which act out its events.

/** @import { GameEvent, GameState, Mood, Remark } from "../net/routes.js" */
import { colour } from "../ui/art.js";
import { fill, weave } from "../ui/dom.js";
import { _ } from "../ui/language.js";
import { coins, hop, wait } from "../ui/motion.js";
import { nameTag } from "../ui/names.js";
import { announce } from "../ui/notices.js";
import { fetched } from "../ui/screen.js";
import { play } from "../ui/sound.js";
import { speak } from "../ui/speech.js";
import { diceOf, Stage } from "./stage.js";
import { Track } from "./track.js";

export class Scene {
	seq = -1; // Of the last event shown.
	/** The roll-off up to this `seq` is not acted out again. */
	rolledOff = -1;
	/** @type {import("./rack.js").Rack | undefined} */
	#rack;
	/** @type {import("./drama.js").Drama | undefined} */
	#drama;
	#tension = 0;

	/** @param {GameState} now @param {number[]} mySeats @param {AbortSignal} signal */
	constructor(now, mySeats, signal) {
		this.now = now;
		this.mySeats = mySeats;
		this.signal = signal;
		/** What is on screen, which lags behind `now` while events play. */
		this.shown = { scores: now.players.map(() => 0), turn: 0, seat: now.seat, rollOff: true };
		this.track = new Track(now, mySeats);
		this.stage = new Stage(now);
		if (now.page.seats.some(({ die }) => die)) this.#layDiceOpen();
	}

	async #layDiceOpen() {
		const { Rack } = await fetched(() => import("./rack.js"), this.signal);
		this.#rack = new Rack(this.now.page, this.track);
		this.#rack.draw(this.shown.seat);
	}

	/** Show what is at stake. Play never waits for the drama to arrive. @param {number} [tension] */
	#tense(tension = 0) {
		this.#tension = tension;
		if (this.#drama || !tension) return this.#drama?.tense(tension);
		import("./drama.js").then(
			({ Drama }) => {
				this.#drama ??= new Drama(this.stage);
				this.#drama.tense(this.#tension);
			},
			() => {},
		);
	}

	/** Put a seat's dice on the stage. @param {number} seat */
	#handTo(seat) {
		this.stage.inHand = diceOf(this.now.page, seat);
	}

	/** The events that are yet to be shown. */
	get pending() {
		return this.now.events.filter(
			({ seq, event }) => seq > this.seq && (event !== "roll_off" || seq > this.rolledOff),
		);
	}

	/** Whether a seat is the only one that this device plays. @param {number} seat */
	yours(seat) {
		return this.mySeats.length === 1 && this.mySeats[0] === seat;
	}

	/** Act out the next step. */
	async step() {
		const { pending } = this;
		this.seq = pending[0].seq;
		for (const event of pending.filter(({ seq }) => seq === this.seq))
			await this.#act(event, pending);
	}

	/** Skip to the present. */
	jump() {
		const { seq, scores, turn, seat, events } = this.now;
		const last = events.findLast(({ event }) => event === "roll" || event === "correct");
		this.seq = seq;
		this.stage.say("");
		this.stage.relax();
		this.#handTo(last?.seat ?? seat);
		if (last?.event === "roll") this.stage.rest(last.dice, turn ? "gain" : "idle");
		this.#tense(this.now.page.tension);
		this.draw({ scores, turn, seat, rollOff: false });
	}

	/** Show one of the pending events. @param {GameEvent} event @param {GameEvent[]} pending */
	async #act(event, pending) {
		const { stage } = this;
		const { seat, text, next } = event;
		const mine = this.mySeats.includes(seat);
		const { scores } = "scores" in event ? event : this.shown;
		/** @param {number} ms */
		const pause = (ms) => wait(pending.length > 2 ? ms / 2 : ms);
		const tell = () => {
			announce(text);
			if (event.event !== "hint" || !mine) speak(event.spoken);
		};
		const react = () => {
			this.#tense(event.tension);
			this.#drama?.react(event);
		};
		if (event.event !== "roll") tell();
		if (["hold", "undo", "correct"].includes(event.event)) react();
		switch (event.event) {
			case "roll_off":
				return this.#rollOff(event, pending);
			case "start":
				this.draw({ scores, turn: 0, seat, rollOff: false });
				this.#handTo(seat);
				return this.#open(text);
			case "roll":
				if (!this.shown.turn) stage.relax();
				this.draw({ seat });
				this.#handTo(seat);
				this.#rack?.light(seat, []);
				if (!this.now.page.real) play("roll");
				this.#drama?.throwing();
				await stage.tumble(event.dice, event.outcome);
				if (this.signal.aborted) return;
				tell();
				stage.hush();
				react();
				this.#rack?.light(seat, event.dice);
				if (event.outcome === "gain") {
					play("gain", 1 + Math.min(event.turn, 40) / 50);
					if (event.remark) this.remark(event.remark);
					return this.draw({ scores, turn: event.turn });
				}
				if (event.outcome === "bank") {
					this.#bank(seat, this.shown.turn + 1);
					stage.feel(seat, "happy");
					if (event.remark) this.remark(event.remark);
					this.draw({ scores, turn: event.turn });
					return pause(350);
				}
				if (event.outcome === "half") this.#bank(seat, scores[seat] - this.shown.scores[seat]);
				play("bust");
				coins(event.lost ?? 0, stage.pot);
				return this.#endTurn(event, event.outcome === "half" ? "worried" : "sad", pause(850));
			case "hold":
				this.#bank(seat, this.shown.turn);
				stage.hush();
				return this.#endTurn(
					event,
					this.shown.turn ? "happy" : "calm",
					pause(event.swing ? 950 : 550),
				);
			case "undo":
			case "correct":
				stage.relax();
				this.#handTo(next);
				this.#rack?.light(seat, []);
				if (event.event === "correct") stage.blank();
				stage.say(text);
				return this.draw({ scores, turn: event.turn, seat: next });
			case "hint": // Whoever asked is shown the hint itself.
				return mine || stage.say(text);
			case "win":
				stage.feel(seat, "happy");
				this.draw({ scores, turn: 0 });
				return wait(800);
			case "handover":
				return stage.say(text);
		}
	}

	/** Points fly from the pot to a seat's bank. @param {number} seat @param {number} points */
	#bank(seat, points) {
		const { banked } = this.track.lanes[seat];
		play("hold");
		coins(points, this.stage.pot, banked);
		hop(banked);
	}

	/** @param {GameEvent & {dice: number[], tie?: true}} event @param {GameEvent[]} pending */
	async #rollOff({ seat, dice, tie, text }, pending) {
		const { stage, track } = this;
		stage.banner.textContent = _("Who starts?");
		stage.inHand = this.now.page;
		stage.rest(dice, "gain");
		stage.draw({ seat, turn: 0 });
		track.rollOff(seat, dice[0]);
		stage.say(tie ? text : "");
		play("roll");
		if (!tie) return wait(pending.length > 6 ? 220 : 550);
		await wait(1100);
		for (const each of track.lanes.keys()) track.rollOff(each, null);
	}

	/** Before the first roll: the head starts, or a monster's hello. @param {string} text */
	#open(text) {
		const { note, remark } = this.now.page;
		this.stage.blank();
		if (note) announce(note);
		if (note) this.stage.say(note);
		else if (this.shown.scores.some(Boolean) || !remark) this.stage.say(text);
		else this.remark(remark);
		this.draw({});
	}

	/** @param {GameEvent & {scores: number[]}} event @param {Mood} mood @param {Promise<void>} shownFor */
	async #endTurn({ seat, scores, next, remark }, mood, shownFor) {
		this.stage.feel(seat, mood);
		if (remark) this.remark(remark);
		this.draw({ scores, turn: 0 });
		await shownFor;
		this.stage.dim();
		this.draw({ seat: next });
	}

	/** @param {Remark} remark */
	remark({ seat, mood, text, act }) {
		this.stage.feel(seat, mood, act);
		this.stage.say(text, seat);
		if (text) announce(_("{name} says: {text}", { name: this.now.players[seat], text }));
	}

	/** @param {Partial<Scene["shown"]>} changes */
	draw(changes) {
		const shown = Object.assign(this.shown, changes);
		const name = nameTag(this.now.players, shown.seat);
		this.track.draw(shown);
		this.#rack?.draw(shown.seat);
		this.stage.draw(shown);
		const { look, pig } = this.now.page.seats[shown.seat];
		this.stage.banner.style.setProperty("--colour", colour(look, pig));
		fill(
			this.stage.banner,
			this.yours(shown.seat) ? _("Your turn!") : weave(_("{name}'s turn"), { name }),
		);
	}
}

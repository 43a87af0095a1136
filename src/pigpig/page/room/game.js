// A game: plays the server's events one by one.

/** @import { FinishedState, GameEvent, GameState, Mood, Remark } from "../net/routes.js" */
/** @import { Room } from "./room.js" */
import { noteFingerprint } from "../device/fingerprints.js";
import { setAwaited } from "../device/seats.js";
import { colour } from "../ui/art.js";
import { button } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { SETTLE } from "../ui/guard.js";
import { howToPlay } from "../ui/how.js";
import { coins, hop, wait } from "../ui/motion.js";
import { nameTag } from "../ui/names.js";
import { announce } from "../ui/notices.js";
import { bar, show } from "../ui/screen.js";
import { play } from "../ui/sound.js";
import { speak, speechButton, stopSpeaking } from "../ui/speech.js";
import { Moves } from "./moves.js";
import { showResult } from "./result.js";
import { Stage } from "./stage.js";
import { Track } from "./track.js";

const FAR_BEHIND = 8; // With more events than this to show, skip to the present.

/** @typedef {{scores: number[], turn: number, seat: number, rollOff: boolean}} Shown */

/** The fingerprint, for whoever wants to write it down before the game is over. @param {GameState} now */
const sealed = ({ fingerprint }) =>
	fingerprint &&
	h("details", [
		h("summary", "Are the dice fair?"),
		h("p.small", "Every roll was fixed before the game began. Check dice proves it afterwards."),
		h("p.small", "The dice's fingerprint: ", h("code", fingerprint)),
	]);

export class Game {
	#now;
	#seq = -1; // Of the last event shown.
	/** What is on screen, which lags behind `#now` while events play. @type {Shown} */
	#shown;
	#playing = false;
	#running = new AbortController();
	#called = -1; // The seat whose turn was last announced.
	/** @type {((now: GameState) => void) | undefined} */
	#updateResult;

	/** @param {Room} room @param {GameState} now */
	constructor(room, now) {
		this.room = room;
		this.#now = now;
		this.#shown = { scores: now.players.map(() => 0), turn: 0, seat: now.seat, rollOff: true };
		const { page } = now;
		this.moves = new Moves(room, now, () => this.stage);
		this.track = new Track(now, room.mySeats);
		this.stage = new Stage(now, this.moves.undo, this.moves.hint);
		const table = page.shared ? `Room ${room.code}` : page.label;
		const title = page.level ? `Level ${page.level}` : table;
		const swapped = page.swapped ? ", swapped dice" : "";
		const help = async () =>
			howToPlay((await room.ask("GET page/rooms/{code}/how")).how, page, sealed(now));
		const size = now.players.length > 4 ? "many" : now.players.length > 2 ? "few" : "two";
		show({
			classes: `game ${size} level-${page.level ?? 0} ${room.seat ? "" : "watching"} ${page.real ? "real" : ""}`,
			title,
			parts: [
				bar(
					title + swapped,
					room.doorButton(now) ?? speechButton(),
					button("round help", "help", "How to play", help),
				),
				this.track.element,
				this.stage.element,
				this.moves.element,
			],
			focus: room.seat && this.moves.first,
		});
		this.moves.guard();
		this.#begin();
	}

	stop() {
		this.#running.abort();
		stopSpeaking();
	}

	get #stopped() {
		return this.#running.signal.aborted;
	}

	/** The room has changed, or the connection has. @param {GameState} now */
	update(now) {
		this.#now = now;
		if (this.#updateResult) return this.#updateResult(now);
		this.#drawControls();
		if (!this.#playing) this.#catchUp();
	}

	#begin() {
		const { events, page, fingerprint, status } = this.#now;
		if (status === "playing" && this.room.seat) setAwaited(page.game, true);
		if (status === "playing" && fingerprint) noteFingerprint(page.game, fingerprint);
		if (events.every(({ event }) => event === "roll_off" || event === "start")) {
			this.#draw({ seat: events[0]?.seat ?? 0 });
		} else {
			this.#jump();
			if (page.remark) this.#remark(page.remark);
			this.#draw({});
		}
	}

	#jump() {
		const { seq, scores, turn, seat, events } = this.#now;
		const last = events.findLast(({ event }) => event === "roll" || event === "correct");
		this.#seq = seq;
		this.stage.say("");
		this.stage.relax();
		if (last?.event === "roll") this.stage.rest(last.dice, turn ? "gain" : "idle");
		this.#draw({ scores, turn, seat, rollOff: false });
	}

	async #catchUp() {
		this.#playing = true;
		while (!this.#stopped) {
			const pending = this.#now.events.filter(({ seq }) => seq > this.#seq);
			if (!pending.length) break;
			if (
				document.hidden ||
				pending.filter(({ event }) => event !== "roll_off").length > FAR_BEHIND
			) {
				for (const { text } of pending) announce(text);
				this.#jump();
				break;
			}
			this.#seq = pending[0].seq;
			this.#drawControls();
			for (const event of pending.filter(({ seq }) => seq === this.#seq))
				await this.#act(event, pending);
		}
		this.#playing = false;
		if (this.#stopped) return;
		if (this.#now.status === "over") this.#finish(this.#now);
		else this.#settle();
	}

	/** @param {FinishedState} now */
	#finish(now) {
		const { room } = this;
		this.#updateResult = showResult(now, {
			signal: this.#running.signal,
			mySeats: room.mySeats,
			door: room.doorButton(now),
			mayRestart: () => room.mayStart,
			result: () => room.ask("GET page/rooms/{code}/result"),
			review: () => room.ask("GET page/rooms/{code}/review"),
			dice: () => room.ask("GET page/rooms/{code}/dice"),
			again: (how) => room.command("POST page/rooms/{code}/again", { how }),
			toLobby: () => room.command("POST page/rooms/{code}/again", { how: "lobby" }),
			takeBack: () => room.command("POST page/rooms/{code}/undo", { seq: now.seq }),
		});
	}

	/** Show one of the pending events. @param {GameEvent} event @param {GameEvent[]} pending */
	async #act(event, pending) {
		const { stage, track } = this;
		const { seat, text, next } = event;
		const { scores } = "scores" in event ? event : this.#shown;
		/** @param {number} ms */
		const pause = (ms) => wait(pending.length > 2 ? ms / 2 : ms);
		const tell = () => {
			announce(text);
			if (event.event !== "hint" || !this.room.mine(seat)) speak(event.spoken);
		};
		if (event.event !== "roll") tell();
		switch (event.event) {
			case "roll_off":
				return this.#rollOff(event, pending);
			case "start":
				this.#draw({ scores, turn: 0, seat, rollOff: false });
				return this.#open(text);
			case "roll":
				if (!this.#shown.turn) stage.relax();
				this.#draw({ seat });
				if (!this.#now.page.real) play("roll");
				await stage.tumble(event.dice, event.outcome);
				if (this.#stopped) return;
				tell();
				stage.hush();
				if (event.outcome === "gain") {
					play("gain", 1 + Math.min(event.turn, 40) / 50);
					this.#draw({ scores, turn: event.turn });
					// Real dice do not tumble, so nothing else sits out the second half of a double tap.
					return this.#now.page.real && wait(SETTLE);
				}
				play("bust");
				coins(event.lost ?? 0, stage.pot);
				return this.#endTurn(event, "sad", pause(850));
			case "hold":
				play("hold");
				coins(this.#shown.turn, stage.pot, track.lanes[seat].banked);
				hop(track.lanes[seat].banked);
				stage.hush();
				return this.#endTurn(event, this.#shown.turn ? "happy" : "calm", pause(550));
			case "undo":
			case "correct":
				stage.relax();
				if (event.event === "correct") stage.blank();
				stage.say(text);
				this.#draw({ scores, turn: event.turn, seat: next });
				return void this.moves.guard();
			case "hint": // Whoever asked is shown the hint itself.
				return this.room.mine(seat) || stage.say(text);
			case "win":
				stage.feel(seat, "happy");
				this.#draw({ scores, turn: 0 });
				return wait(800);
			case "handover":
				return stage.say(text);
		}
	}

	/** @param {GameEvent & {dice: number[], tie?: true}} event @param {GameEvent[]} pending */
	async #rollOff({ seat, dice, tie, text }, pending) {
		const { stage, track } = this;
		stage.banner.textContent = "Who starts?";
		stage.rest(dice, "gain");
		stage.draw({ seat, turn: 0 });
		track.rollOff(seat, dice[0]);
		play("roll");
		if (!tie) return wait(pending.length > 6 ? 220 : 550);
		stage.say(text);
		await wait(1100);
		for (const each of track.lanes.keys()) track.rollOff(each, null);
	}

	/** Before the first roll: the head starts, or a monster's hello. @param {string} text */
	#open(text) {
		const { note, remark } = this.#now.page;
		this.stage.blank();
		if (note) announce(note);
		if (note) this.stage.say(note);
		else if (this.#shown.scores.some(Boolean) || !remark) this.stage.say(text);
		else this.#remark(remark);
		this.#draw({});
	}

	/** @param {GameEvent & {scores: number[]}} event @param {Mood} mood @param {Promise<void>} shownFor */
	async #endTurn({ seat, scores, next, remark }, mood, shownFor) {
		this.stage.feel(seat, mood);
		if (remark) this.#remark(remark);
		this.#draw({ scores, turn: 0 });
		await shownFor;
		this.stage.dim();
		this.#draw({ seat: next });
		this.#called = -1;
		if (this.room.mySeats.length > 1 || this.#now.page.real) this.moves.guard();
		this.#drawControls();
	}

	/** @param {Remark} remark */
	#remark({ seat, mood, text }) {
		this.stage.feel(seat, mood);
		this.stage.say(text, seat);
		if (text) announce(`${this.#now.players[seat]} says: ${text}`);
	}

	#settle() {
		const { scores, turn, page } = this.#now;
		const seat = page.pad?.seat ?? this.#now.seat;
		const faces = page.pad?.roll_off;
		this.#draw({ scores, turn, seat, rollOff: false });
		this.#drawControls();
		if (faces) {
			this.stage.banner.textContent = "Who starts?";
			for (const [each, face] of faces.entries()) this.track.rollOff(each, face);
			this.#called = -1;
		}
		if (faces || this.#called === seat) return;
		this.#called = seat;
		announce(this.stage.banner.textContent);
		speak(this.stage.banner.textContent);
		if (this.room.mine(seat)) play("turn");
	}

	/** @param {Partial<Shown>} changes */
	#draw(changes) {
		const shown = Object.assign(this.#shown, changes);
		const yours = this.room.mine(shown.seat) && this.room.mySeats.length === 1;
		this.track.draw(shown);
		this.stage.draw(shown);
		const { look, pig } = this.#now.page.seats[shown.seat];
		this.stage.banner.style.setProperty("--colour", colour(look, pig));
		fill(
			this.stage.banner,
			yours ? "Your turn!" : [nameTag(this.#now.players, shown.seat), "'s turn"],
		);
	}

	#drawControls() {
		const { seat, rollOff } = this.#shown;
		this.moves.update(this.#now, { seat: rollOff ? -1 : seat, busy: this.#playing });
		this.track.drawTags(this.#now);
	}
}

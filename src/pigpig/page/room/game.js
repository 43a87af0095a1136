// A game: plays the server's events one by one.

/** @import { FinishedState, GameEvent, GameState } from "../net/routes.js" */
/** @import { Turns } from "./turns.js" */
import { noteFingerprint } from "../device/fingerprints.js";
import { setAwaited } from "../device/seats.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { howToPlay } from "../ui/how.js";
import { announce } from "../ui/notices.js";
import { bar, show } from "../ui/screen.js";
import { play } from "../ui/sound.js";
import { speak, speechButton, stopSpeaking } from "../ui/speech.js";
import { Moves } from "./moves.js";
import { showResult } from "./result.js";
import { Scene } from "./scene.js";

const FAR_BEHIND = 8; // With more events than this to show, skip to the present.

/** The fingerprint, for whoever wants to write it down before the game is over. @param {GameState} now */
const sealed = ({ fingerprint }) =>
	fingerprint &&
	h("details", [
		h("summary", "Are the dice fair?"),
		h("p.small", "Every roll was fixed before the game began. Check dice proves it afterwards."),
		h("p.small", "The dice's fingerprint: ", h("code", fingerprint)),
	]);

export class Game {
	#scene;
	#signal;
	#seq = -1; // Of the last event shown.
	#playing = false;
	#called = -1; // The seat whose turn was last announced.
	/** @type {((now: GameState) => void) | undefined} */
	#updateResult;

	/** @param {Turns} room @param {GameState} now @param {AbortSignal} signal */
	constructor(room, now, signal) {
		this.room = room;
		this.#signal = signal;
		signal.addEventListener("abort", stopSpeaking);
		const { page } = now;
		/** @type {Moves} */
		this.moves = new Moves(room, now, () => this.#scene.stage);
		this.#scene = new Scene(now, room, signal, [this.moves.undo, this.moves.hint]);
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
				this.#scene.track.element,
				this.#scene.stage.element,
				this.moves.element,
			],
			focus: room.seat && this.moves.first,
		});
		this.moves.guard();
		this.#begin();
	}

	/** The room has changed, or the connection has. @param {GameState} now */
	update(now) {
		this.#scene.now = now;
		if (this.#updateResult) return this.#updateResult(now);
		this.#drawControls();
		if (!this.#playing) this.#catchUp();
	}

	#begin() {
		const { events, page, fingerprint, status } = this.#scene.now;
		if (status === "playing" && this.room.seat) setAwaited(page.game, true);
		if (status === "playing" && fingerprint) noteFingerprint(page.game, fingerprint);
		if (events.every(({ event }) => event === "roll_off" || event === "start")) {
			this.#scene.draw({ seat: events[0]?.seat ?? 0 });
		} else {
			this.#jump();
			if (page.remark) this.#scene.remark(page.remark);
			this.#scene.draw({});
		}
	}

	#jump() {
		this.#seq = this.#scene.now.seq;
		this.#scene.jump();
	}

	async #catchUp() {
		this.#playing = true;
		while (!this.#signal.aborted) {
			const pending = this.#scene.now.events.filter(({ seq }) => seq > this.#seq);
			if (!pending.length) break;
			const behind = pending.filter(({ event }) => event !== "roll_off").length;
			if (document.hidden || behind > FAR_BEHIND) {
				for (const { text } of pending) announce(text);
				this.#jump();
				break;
			}
			this.#seq = pending[0].seq;
			this.#drawControls();
			const step = pending.filter(({ seq }) => seq === this.#seq);
			for (const event of step) await this.#scene.act(event, pending);
			this.#after(step[0]);
		}
		this.#playing = false;
		if (this.#signal.aborted) return;
		if (this.#scene.now.status === "over") this.#finish(this.#scene.now);
		else this.#settle();
	}

	/** The buttons may now be another player's, or for another move. @param {GameEvent} event */
	#after(event) {
		const ended = event.event === "hold" || (event.event === "roll" && event.outcome !== "gain");
		const shared = this.room.mySeats.length > 1 || this.#scene.now.page.real;
		if (ended) this.#called = -1;
		if ((ended && shared) || ["undo", "correct"].includes(event.event)) this.moves.guard();
	}

	/** @param {FinishedState} now */
	#finish(now) {
		const { room } = this;
		this.#updateResult = showResult(now, {
			signal: this.#signal,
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

	#settle() {
		const { scores, turn, page } = this.#scene.now;
		const seat = page.pad?.seat ?? this.#scene.now.seat;
		const faces = page.pad?.roll_off;
		this.#scene.draw({ scores, turn, seat, rollOff: false });
		this.#drawControls();
		if (faces) {
			this.#scene.stage.banner.textContent = "Who starts?";
			for (const [each, face] of faces.entries()) this.#scene.track.rollOff(each, face);
			this.#called = -1;
		}
		if (faces || this.#called === seat) return;
		this.#called = seat;
		announce(this.#scene.stage.banner.textContent);
		speak(this.#scene.stage.banner.textContent);
		if (this.room.mine(seat)) play("turn");
	}

	#drawControls() {
		const { seat, rollOff } = this.#scene.shown;
		this.moves.update(this.#scene.now, { seat: rollOff ? -1 : seat, busy: this.#playing });
		this.#scene.track.drawTags(this.#scene.now);
	}
}

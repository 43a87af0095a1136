// A game: plays the server's events one by one.

/** @import { FinishedState, GameEvent, GameState } from "../net/routes.js" */
/** @import { Turns } from "./turns.js" */
import { noteFingerprint } from "../device/fingerprints.js";
import { isAwaited, setAwaited } from "../device/seats.js";
import { button } from "../ui/controls.js";
import { h, weave } from "../ui/dom.js";
import { expectNoSurprise } from "../ui/guard.js";
import { howToPlay } from "../ui/how.js";
import { _ } from "../ui/language.js";
import { announce } from "../ui/notices.js";
import { bar, fetched, show } from "../ui/screen.js";
import { play } from "../ui/sound.js";
import { speak, speechButton, stopSpeaking } from "../ui/speech.js";
import { Moves } from "./moves.js";
import { Scene } from "./scene.js";
import { diceOf } from "./stage.js";

const FAR_BEHIND = 8; // With more events than this to show, skip to the present.

/** The fingerprint, for whoever wants to write it down before the game is over. @param {GameState} now */
const sealed = ({ fingerprint }) =>
	fingerprint &&
	h("details", [
		h("summary", _("Are the dice fair?")),
		h("p.small", _("Every roll was fixed before the game began. Check dice proves it afterwards.")),
		h("p.small", weave(_("The dice's fingerprint: {code}"), { code: h("code", fingerprint) })),
	]);

export class Game extends Scene {
	#playing = false;
	#called = -1; // The seat whose turn was last announced.
	/** @type {((now: GameState) => void) | undefined} */
	#updateResult;

	/** @param {Turns} room @param {GameState} now @param {AbortSignal} signal */
	constructor(room, now, signal) {
		super(now, room.mySeats, signal);
		this.room = room;
		signal.addEventListener("abort", stopSpeaking);
		const { page } = now;
		this.moves = new Moves(room, now, this.stage);
		const table = page.shared ? _("Room {code}", { code: room.code }) : page.label;
		const title = page.level ? _("Level {level}", { level: page.level }) : table;
		const help = async () => {
			const dice = { ...diceOf(page, this.now.seat), real: page.real };
			const { how } = await room.ask("GET page/rooms/{code}/how");
			const faces = page.seats.flatMap(({ die }) => die ?? []);
			const pictures = faces.length > 0 && (await import("../ui/faces.js")).legend(faces);
			howToPlay(how, dice, sealed(now), pictures);
		};
		const size = now.players.length > 4 ? "many" : now.players.length > 2 ? "few" : "two";
		const resumed = isAwaited(page.game);
		if (resumed) expectNoSurprise();
		show({
			classes: `game ${size} level-${page.level ?? 0} ${room.seat ? "" : "watching"} ${page.real ? "real" : ""}`,
			title,
			parts: [
				bar(
					page.swapped ? _("{title}, swapped dice", { title }) : title,
					room.doorButton(now) ?? speechButton(),
					button("round help", "help", _("How to play"), help),
				),
				this.track.element,
				this.stage.element,
				this.moves.element,
			],
			focus: room.seat && this.moves.first,
		});
		this.moves.guard();
		this.#begin(resumed);
	}

	/** The room has changed, or the connection has. @param {GameState} now */
	update(now) {
		this.now = now;
		if (this.#updateResult) return this.#updateResult(now);
		this.#drawControls();
		if (!this.#playing) this.#catchUp();
	}

	/** @param {boolean} resumed Whether this browser has shown the game before. */
	#begin(resumed) {
		const { seq, events, page, fingerprint, status } = this.now;
		if (page.real) this.rolledOff = seq;
		if (status === "playing" && this.room.seat) setAwaited(page.game, true);
		if (status === "playing" && fingerprint) noteFingerprint(page.game, fingerprint);
		if (!resumed && events.every(({ event }) => event === "roll_off" || event === "start")) {
			this.draw({ seat: this.pending[0]?.seat ?? 0 });
		} else {
			this.jump();
			if (page.remark) this.remark(page.remark);
			this.draw({});
		}
	}

	async #catchUp() {
		this.#playing = true;
		while (!this.signal.aborted && this.pending.length) {
			const { pending } = this;
			const behind = pending.filter(({ event }) => event !== "roll_off").length;
			if (document.hidden || behind > FAR_BEHIND) {
				for (const { text } of pending) announce(text);
				this.jump();
				break;
			}
			this.#drawControls();
			await this.step();
			this.#after(pending[0]);
		}
		const load = () => fetched(() => import("./result.js"), this.signal);
		const ending = this.now.status === "over" && (await load().catch(() => null));
		this.#playing = false;
		if (this.signal.aborted) return;
		if (this.pending.length) this.#catchUp();
		else if (ending && this.now.status === "over") this.#finish(this.now, ending);
		else this.#settle();
	}

	/** The buttons may now be another player's, or for another move. @param {GameEvent} event */
	#after(event) {
		const ended = event.event === "hold" || (event.event === "roll" && event.next !== event.seat);
		const shared = this.room.mySeats.length > 1 || this.now.page.real;
		if (ended) this.#called = -1;
		if ((ended && shared) || ["undo", "correct"].includes(event.event)) this.moves.guard();
	}

	/** @param {FinishedState} now @param {typeof import("./result.js")} ending */
	#finish(now, { showResult }) {
		const { room } = this;
		this.#updateResult = showResult(now, {
			signal: this.signal,
			mySeats: room.mySeats,
			door: room.doorButton(now),
			mayRestart: () => room.mayStart,
			ask: (part) => room.ask(`GET page/rooms/{code}/${part}`),
			again: (how) => room.command("POST page/rooms/{code}/again", { how }),
			toLobby: () => room.command("POST page/rooms/{code}/again", { how: "lobby" }),
			takeBack: () => room.command("POST page/rooms/{code}/undo", { seq: now.seq }),
		});
	}

	#settle() {
		const { scores, turn, page } = this.now;
		const seat = page.pad?.seat ?? this.now.seat;
		const faces = page.pad?.roll_off;
		this.draw({ scores, turn, seat, rollOff: false });
		this.#drawControls();
		if (faces) {
			this.stage.banner.textContent = _("Who starts?");
			for (const [each, face] of faces.entries()) this.track.rollOff(each, face);
			this.#called = -1;
		}
		if (faces || this.#called === seat) return;
		this.#called = seat;
		announce(this.stage.banner.textContent);
		speak(this.stage.banner.textContent);
		if (this.room.mine(seat)) play("turn");
	}

	#drawControls() {
		const { seat, rollOff } = this.shown;
		this.moves.update(this.now, { seat: rollOff ? -1 : seat, busy: this.#playing });
		this.track.drawTags(this.now);
	}
}

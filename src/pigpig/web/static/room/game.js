// A game: plays the server's events one by one, and sends the player's moves.

/** @import { GameEvent, GameState, Mood, Move, Remark } from "../net/routes.js" */
/** @import { Room } from "./room.js" */
import { recall, remember } from "../device/memory.js";
import { failure } from "../net/failure.js";
import { colour, picture } from "../ui/art.js";
import { attempt, button, dialog, QUIET } from "../ui/controls.js";
import { fill, h, refill } from "../ui/dom.js";
import { howToPlay } from "../ui/how.js";
import { coins, hop, wait } from "../ui/motion.js";
import { announce } from "../ui/notices.js";
import { bar, show } from "../ui/screen.js";
import { play } from "../ui/sound.js";
import { showResult } from "./result.js";
import { Stage } from "./stage.js";
import { Track } from "./track.js";

const PASS_PAUSE = 450; // Milliseconds before a shared device takes the next player's move.
const FAR_BEHIND = 8; // With more events than this to show, skip to the present.

/** @typedef {{scores: number[], turn: number, seat: number, rollOff: boolean}} Shown */

export class Game {
	#now;
	#seq = -1; // Of the last event shown.
	/** What is on screen, which lags behind `#now` while events play. @type {Shown} */
	#shown;
	#playing = false;
	#sending = false;
	#stopped = false;
	#passing = 0; // A timer, while the device changes hands.
	#earlyTap = -Infinity; // When a move was last tapped before it could be made.
	#called = -1; // The seat whose turn was last announced.
	/** @type {((now: GameState) => void) | undefined} */
	#updateResult;

	/** @param {Room} room @param {GameState} now */
	constructor(room, now) {
		this.room = room;
		this.#now = now;
		this.#shown = { scores: now.players.map(() => 0), turn: 0, seat: now.seat, rollOff: true };
		const { page } = now;
		/** @type {(name: Move, label: string, art: string) => HTMLElement} */
		const move = (name, label, art) =>
			h(
				"button.button.move",
				{ type: "button", class: name, onclick: attempt(() => this.#move(name)) },
				[picture(art), label],
			);
		this.roll = move("roll", "Roll", "dice");
		this.hold = move("hold", "Hold", "bank");
		this.undo = button("round undo", "undo", "Take back the hold", () =>
			this.#send((seq) => room.command("POST page/rooms/{code}/undo", { seq })),
		);
		this.hint = button("round hint", "hint", "Hint", () => this.#hint());
		this.notice = h("div.seat-notice");
		this.track = new Track(now);
		this.stage = new Stage(now, this.undo, this.hint);
		const title = page.level
			? `Level ${page.level}`
			: page.shared
				? `Room ${room.code}`
				: now.rules;
		const swapped = page.swapped ? ", swapped dice" : "";
		const help = async () =>
			howToPlay((await room.ask("GET page/rooms/{code}/how")).how, page.coin);
		const leave =
			page.shared && room.seat && button("round", "door", "Leave the game", () => this.#leave());
		const size = now.players.length > 4 ? "many" : now.players.length > 2 ? "few" : "two";
		const seal = h("p.seal", { title: "The dice's fingerprint" }, [
			h("span.unseen", "The dice's fingerprint: "),
			now.fingerprint,
		]);
		show({
			classes: `game ${size} level-${page.level ?? 0} ${room.seat ? "" : "watching"}`,
			title,
			parts: [
				bar(
					[h("h1", title + swapped), seal],
					leave,
					button("round help", "help", "How to play", help),
				),
				this.track.element,
				this.stage.element,
				h("div.controls", this.notice, room.seat && h("div.moves", this.hold, this.roll)),
			],
			focus: room.seat && this.roll,
		});
		this.#begin();
	}

	stop() {
		this.#stopped = true;
		clearTimeout(this.#passing);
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
		const seen = recall("fingerprints") ?? [];
		if (status === "playing" && !seen.some(([game]) => game === page.game)) {
			remember("fingerprints", [[page.game, fingerprint], ...seen.slice(0, 29)]);
		}
		if (events.every(({ event }) => event === "roll_off" || event === "start")) {
			this.#draw({ seat: events[0].seat });
		} else {
			this.#jump();
			if (page.remark) this.#remark(page.remark);
			this.#draw({});
		}
	}

	#jump() {
		const { seq, scores, turn, seat, events } = this.#now;
		const last = events.findLast((each) => each.event === "roll");
		this.#seq = seq;
		this.stage.say("");
		this.stage.relax();
		if (last) this.stage.rest(last.dice, turn ? "gain" : "idle");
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
				await this.#act(event, pending.length);
		}
		this.#playing = false;
		if (this.#stopped) return;
		if (this.#now.status === "over") this.#updateResult = showResult(this.room, this.#now);
		else this.#settle();
	}

	/** Show one event. With more waiting, hurry. @param {GameEvent} event @param {number} waiting */
	async #act(event, waiting) {
		const { stage, track } = this;
		const { seat, text, next } = event;
		const { scores } = "scores" in event ? event : this.#shown;
		/** @param {number} ms */
		const pause = (ms) => wait(waiting > 2 ? ms / 2 : ms);
		if (event.event !== "roll") announce(text);
		switch (event.event) {
			case "roll_off":
				stage.banner.textContent = "Who starts?";
				stage.rest(event.dice, "gain");
				stage.draw({ seat, turn: 0 });
				track.rollOff(seat, event.dice[0]);
				play("roll");
				return wait(waiting > 6 ? 220 : 550);
			case "start":
				this.#draw({ scores, turn: 0, seat, rollOff: false });
				return this.#open(text);
			case "roll":
				if (!this.#shown.turn) stage.relax();
				this.#draw({ seat });
				play("roll");
				await stage.tumble(event.dice, event.outcome);
				if (this.#stopped) return;
				announce(text);
				stage.hush();
				if (event.outcome === "gain") {
					play("gain", 1 + Math.min(event.turn, 40) / 50);
					return this.#draw({ scores, turn: event.turn });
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
				stage.relax();
				stage.say("");
				return this.#draw({ scores, turn: event.turn, seat: next });
			case "win":
				stage.feel(seat, "happy");
				this.#draw({ scores, turn: 0 });
				return wait(800);
			case "handover":
				return stage.say(text);
		}
	}

	/** Before the first roll: the head starts, or a monster's hello. @param {string} text */
	#open(text) {
		const { note, remark, dice, coin } = this.#now.page;
		this.stage.rest(Array(dice).fill(coin ? 2 : 0), "idle");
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
		if (this.room.mySeats.length > 1) this.#pass();
	}

	/** @param {Remark} remark */
	#remark({ seat, mood, text }) {
		this.stage.feel(seat, mood);
		this.stage.say(text, seat);
		if (text) announce(`${this.#now.players[seat]} says: ${text}`);
	}

	#pass() {
		clearTimeout(this.#passing);
		const pause = Math.max(PASS_PAUSE, this.#earlyTap + QUIET - performance.now());
		this.#passing = setTimeout(() => {
			this.#passing = 0;
			this.#drawControls();
		}, pause);
	}

	#settle() {
		const { scores, turn, seat } = this.#now;
		this.#draw({ scores, turn, seat, rollOff: false });
		this.#drawControls();
		if (this.#called === seat) return;
		this.#called = seat;
		announce(this.stage.banner.textContent);
		if (this.room.mine(seat)) play("turn");
	}

	/** @param {Partial<Shown>} changes */
	#draw(changes) {
		const shown = Object.assign(this.#shown, changes);
		const yours = this.room.mine(shown.seat) && this.room.mySeats.length === 1;
		this.track.draw(shown);
		this.stage.draw(shown);
		this.stage.banner.style.setProperty(
			"--colour",
			colour(this.#now.page.seats[shown.seat].look, shown.seat),
		);
		fill(
			this.stage.banner,
			yours ? "Your turn!" : [h("bdi", this.#now.players[shown.seat]), "'s turn"],
		);
	}

	get #myTurn() {
		const { seat, page, status } = this.#now;
		return status === "playing" && this.room.mine(seat) && !page.stand_ins.includes(seat);
	}

	get #ready() {
		return (
			this.#myTurn && this.room.feed.online && !this.#playing && !this.#sending && !this.#passing
		);
	}

	#drawControls() {
		const { room } = this;
		const { page, seat } = this.#now;
		// The buttons stay bright while one's own dice tumble, but take no tap until they land.
		const shown = this.#shown.seat === seat && !this.#shown.rollOff;
		const bright = this.#myTurn && room.feed.online && shown && !this.#passing;
		this.roll.parentElement?.classList.toggle("bright", bright);
		this.roll.ariaDisabled = `${!this.#ready}`;
		this.hold.ariaDisabled = `${!this.#ready || !page.can_hold}`;
		this.hold.classList.toggle("barred", !page.can_hold);
		this.hint.ariaDisabled = `${!this.#ready}`;
		this.hint.hidden = !room.seat || !page.hints;
		const focused = document.activeElement === this.undo;
		this.undo.hidden = !room.mine(page.undo);
		if (focused && this.undo.hidden) this.roll.focus();
		this.track.drawTags(this.#now);
		this.#drawNotice();
	}

	/** Offer to take one's seat back, or to hand an absent player's to a bot. */
	#drawNotice() {
		const { room } = this;
		const { page, players, seat } = this.#now;
		const missing = page.away.includes(seat) && !page.stand_ins.includes(seat) && !room.mine(seat);
		if (page.stand_ins.some((each) => room.mine(each))) {
			const back = () => room.command("POST page/rooms/{code}/take-back", {});
			this.#offer("A bot is playing for you.", button("slim go", "person", "I'm back", back));
		} else if (missing && room.seat && this.#now.status === "playing") {
			const handOver = () => room.command("POST page/rooms/{code}/hand-over", { seat });
			this.#offer(
				`${players[seat]} is away.`,
				button("slim go", "robot", "Let a bot play", handOver),
			);
		} else refill(this.notice, "");
	}

	/** @param {string} text @param {HTMLElement} control */
	#offer(text, control) {
		if (refill(this.notice, text, h("p", text), control)) announce(text);
	}

	/** @param {Move} move */
	async #move(move) {
		if (!this.#ready) this.#earlyTap = performance.now();
		if (this.#passing) this.#pass();
		if (!this.#ready || (move === "hold" && !this.#now.page.can_hold)) return;
		await this.#send((seq) =>
			this.room.command("POST api/rooms/{code}/moves", { seq, move }, 30_000),
		);
	}

	async #hint() {
		if (!this.#ready) return;
		this.stage.say("Thinking…");
		const asked = this.#send((seq) => this.room.ask("POST page/rooms/{code}/hint", { seq }));
		const hint = await asked.finally(() => this.stage.say(""));
		if (!hint) return;
		this.stage.say(hint.text);
		announce(hint.text);
		this[hint.best].classList.add("advised");
	}

	/**
	 * Send a request about the state on screen. If that is stale, the feed brings the new one.
	 * @template T
	 * @param {(seq: number) => Promise<T>} request
	 */
	async #send(request) {
		this.#sending = true;
		for (const move of [this.roll, this.hold]) move.classList.remove("advised");
		this.#drawControls();
		try {
			return await request(this.#now.seq);
		} catch (error) {
			if (failure(error).code !== "stale") throw error;
		} finally {
			this.#sending = false;
			if (!this.#stopped && !this.#updateResult) this.#drawControls();
		}
	}

	#leave() {
		dialog(
			"Leave the game?",
			h("p", "A bot will play for you. You can come back."),
			button("go", "door", "Leave", () => this.room.leave()),
		);
	}
}

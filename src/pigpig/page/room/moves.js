// What a player can do during a game: roll or enter real dice, hold, take back, ask for a hint, and
// deal with a seat that a bot plays.

/** @import { GameState, Move } from "../net/routes.js" */
/** @import { Turns } from "./turns.js" */
/** @import { Stage } from "./stage.js" */
import { failure } from "../net/failure.js";
import { picture } from "../ui/art.js";
import { button, confirmFirst, pictureButton } from "../ui/controls.js";
import { fill, h, refill } from "../ui/dom.js";
import { guard, refuse } from "../ui/guard.js";
import { _ } from "../ui/language.js";
import { announce, toast } from "../ui/notices.js";
import { Pad } from "../ui/pad.js";
import { speak } from "../ui/speech.js";
import { diceOf } from "./stage.js";

// Milliseconds until a move may be tapped again. It names the state that it was meant for, so the
// server makes it once however often it is sent.
const PATIENCE = 3000;

export class Moves {
	hold = this.#button("hold", _("Hold"), "bank");
	hint = button("round hint", "hint", _("Hint"), () => this.#offerHint());
	#pair = h("div.moves");
	/** With real dice it stands in for Roll. @type {Pad | undefined} */
	#pad;
	#prompt = h("p.prompt");
	#notice = h("div.seat-notice");
	#room;
	#now;
	#stage;
	#sentAt = -1; // The `seq` of the state in which a move is on its way.
	#advisedAt = -1;
	#screen = { seat: -1, busy: true };

	/**
	 * @param {Turns} room
	 * @param {GameState} now
	 * @param {Stage} stage Where hints and half-entered dice are shown.
	 */
	constructor(room, now, stage) {
		this.#room = room;
		this.#now = now;
		this.#stage = stage;
		const { real, verb, coin } = now.page;
		this.roll = this.#button("roll", verb, coin ? "coin" : "dice");
		const label = real ? _("Take back") : _("Take back the hold");
		this.undo = button("round undo", "undo", label, () => this.#takeBack());
		this.hold.ariaLabel = _("Hold");
		stage.corners[0].append(this.undo);
		stage.corners[1].append(this.hint);
		if (real) {
			this.#pad = new Pad(now.page, {
				changed: () => {
					this.#blank();
					this.#draw();
				},
				rolled: (dice) =>
					this.#send((seq) =>
						room.command("POST page/rooms/{code}/enter", { seq, dice }, PATIENCE),
					),
			});
		}
		this.#pad?.show(this.#dice);
		fill(this.#pair, this.hold, real && this.#prompt, this.#pad?.element ?? this.roll);
		this.element = h("div.controls", this.#notice, room.seat && this.#pair);
	}

	/** The control that takes the focus. */
	get first() {
		return this.#pad?.buttons[0] ?? this.roll;
	}

	/** Those of the next roll. */
	get #dice() {
		const { page, seat } = this.#now;
		return page.pad?.roll_off ? page : diceOf(page, seat);
	}

	/** Why Hold is grey, while it is. */
	get #whyNoHold() {
		if (this.#now.page.can_hold || !this.#myTurn) return null;
		if (this.#now.turn) return _("Doubles: roll again");
		return this.#dice.coin ? _("Flip first") : _("Roll first");
	}

	/** Put the dice that are yet to be entered on the stage. */
	#blank() {
		this.#stage.inHand = this.#dice;
		this.#stage.blank(this.#pad?.faces);
	}

	/**
	 * @param {GameState} now
	 * @param {{seat: number, busy: boolean}} screen Whose turn it shows, and whether events play.
	 */
	update(now, screen) {
		// Faces may follow this device's own move, but not a bot's hold or another tab's move.
		const overtaken = now.seq !== this.#now.seq && !this.#sending;
		this.#now = now;
		this.#screen = screen;
		if (overtaken) this.#pad?.drop();
		this.#drawNotice();
		this.#draw();
	}

	/** The buttons are new, or now another player's, so a tap on its way is not for them. */
	async guard() {
		// Whoever keeps the score enters everyone's dice, so the pad stays open.
		const over = this.#pad ? guard(this.hold) : guard(this.element, { drumming: true });
		this.#draw();
		await over;
		this.#draw();
	}

	/** Whether the controls take taps at all. */
	get #open() {
		const playing = this.#now.status === "playing";
		return playing && this.#room.online && !this.element.hasAttribute("data-guarded");
	}

	/** Whether a move is on its way. */
	get #sending() {
		return this.#sentAt === this.#now.seq;
	}

	get #myTurn() {
		const { seat, page } = this.#now;
		const choosing = !page.stand_ins.includes(seat) && !page.pad?.roll_off;
		return this.#open && this.#room.mine(seat) && choosing;
	}

	get #ready() {
		return this.#myTurn && !this.#screen.busy && !this.#sending && !this.#pad?.begun;
	}

	#draw() {
		const { page, seat, seq } = this.#now;
		// The buttons stay bright while one's own dice tumble, but take no tap until they land.
		this.#pair.classList.toggle("bright", this.#myTurn && this.#screen.seat === seat);
		this.roll.ariaDisabled = this.hint.ariaDisabled = `${!this.#ready}`;
		this.hold.ariaDisabled = `${!this.#ready || !page.can_hold}`;
		this.hold.classList.toggle("barred", !page.can_hold || Boolean(this.#pad?.begun));
		const { verb, coin } = this.#dice;
		if (this.roll.textContent !== verb) fill(this.roll, picture(coin ? "coin" : "dice"), verb);
		// While the dice tumble, the reason would give the roll away.
		if (!this.#screen.busy || page.can_hold) this.hold.ariaDescription = this.#whyNoHold;
		if (seq > this.#advisedAt) this.#point();
		this.hint.hidden = !this.#room.seat || !page.hints;
		const focused = document.activeElement === this.undo;
		const slip = this.#pad && this.#room.seat && (page.undo !== null || this.#pad.begun);
		this.undo.hidden = !slip && !this.#room.mine(page.undo);
		if (focused && this.undo.hidden) this.first.focus();
		this.#drawPad();
	}

	#drawPad() {
		const { pad } = this.#now.page;
		if (!pad || !this.#pad) return;
		this.#pad.show(this.#dice);
		this.#pad.enable(this.#open);
		this.#pad.ask(this.#open && !this.#sending ? pad.dice : 0);
		if (!this.#screen.busy && this.#pad.begun) this.#blank();
		const prompt = pad.prompt ?? "";
		if (this.#screen.busy || (prompt === this.#prompt.textContent && prompt)) return;
		this.#prompt.textContent = prompt;
		this.hold.hidden = Boolean(prompt);
		if (!prompt || !pad.dice) return;
		announce(prompt);
		speak(prompt);
	}

	#takeBack() {
		// With real dice each tap goes one step further back, so a double tap must not count twice.
		guard(this.undo);
		if (this.#pad?.takeBack()) return;
		if (this.#sending) return refuse(this.undo);
		this.#send((seq) => this.#room.command("POST page/rooms/{code}/undo", { seq }, PATIENCE));
	}

	#drawNotice() {
		const room = this.#room;
		const { page, players, seat, status } = this.#now;
		const away = page.away.includes(seat);
		const missing =
			(away || page.slow === seat) && !page.stand_ins.includes(seat) && !room.mine(seat);
		if (!room.seat) {
			this.#offer(...room.outsider());
		} else if (page.stand_ins.some((each) => room.mine(each))) {
			const back = () => room.command("POST page/rooms/{code}/take-back", {});
			this.#offer(_("A bot is playing for you."), button("slim go", "person", _("I'm back"), back));
		} else if (missing && status === "playing") {
			const handOver = () => room.command("POST page/rooms/{code}/hand-over", { seat });
			const control = button("slim go", "robot", _("Let a bot play"), handOver);
			const name = players[seat];
			this.#offer(
				away ? _("{name} is away.", { name }) : _("{name} is taking a while.", { name }),
				control,
			);
		} else this.#offer("");
	}

	/** @param {string} text @param {HTMLElement} [control] */
	#offer(text, control) {
		if (!refill(this.#notice, text, text && h("p", text), control)) return;
		if (text) announce(text);
		this.#pair.hidden = Boolean(text);
		this.guard();
	}

	/** @param {Move} move @param {string} label @param {string} art */
	#button(move, label, art) {
		const onclick = () => {
			if (!this.#ready) return;
			if (move === "hold" && this.#whyNoHold) return speak(this.#whyNoHold);
			this.#send((seq) =>
				this.#room.command("POST api/rooms/{code}/moves", { seq, move }, PATIENCE),
			);
		};
		return pictureButton(`move ${move}`, art, label, onclick);
	}

	/** Send a move for the state on screen. @param {(seq: number) => Promise<void>} request */
	async #send(request) {
		const { seq } = this.#now;
		this.#sentAt = seq;
		this.#draw();
		const failed = await request(seq).catch(failure);
		if (failed) this.#pad?.drop();
		if (this.#sentAt === seq) this.#sentAt = -1;
		this.#draw();
		if (!failed) return;
		await this.#room.catchUp();
		if (this.#now.seq !== seq || !this.element.isConnected) return;
		if (this.#pad && !this.#pad.begun) this.#blank();
		toast(
			failed.status ? failed.message : _("No answer came. If that move counted, it will show."),
		);
	}

	async #offerHint() {
		const { page, seq } = this.#now;
		if (!this.#ready) return;
		const simple = this.#dice.coin ? _("You have to flip now.") : _("You have to roll now.");
		if (!page.can_hold) return this.#advise({ best: "roll", simple, seq });
		if (!page.hint_costs) return this.#askHint(seq);
		const price = _("With a hint, this game can win only one star.");
		confirmFirst(_("Take a hint?"), price, _("Take a hint"), () => this.#askHint(seq));
	}

	/** @param {number} seq */
	async #askHint(seq) {
		this.#stage.say(_("Thinking…"));
		try {
			this.#advise(await this.#room.ask("POST page/rooms/{code}/hint", { seq }));
		} catch (error) {
			this.#stage.say("");
			if (failure(error).code !== "stale") throw error;
		}
	}

	/** @param {{best: Move, simple: string, text?: string, seq: number}} hint */
	#advise({ best, simple, text, seq }) {
		if (this.#now.seq > seq) return this.#stage.say("");
		this.#advisedAt = seq;
		this.#point(best);
		this.#stage.advise(simple, text);
		announce(simple);
		speak(simple);
	}

	/** Put the arrow on a move, or on none. @param {Move} [best] */
	#point(best) {
		(this.#pad?.element ?? this.roll).classList.toggle("advised", best === "roll");
		this.hold.classList.toggle("advised", best === "hold");
	}
}

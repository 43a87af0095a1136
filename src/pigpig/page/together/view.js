// What a phone and the big screen share during a game: the heading, the stage and the host's buttons.

/** @import { Child } from "../ui/dom.js" */
/** @import { Together } from "./together.js" */
/** @import { Now, Round } from "./routes.js" */
import { button, confirmFirst } from "../ui/controls.js";
import { fill, find, h, icon } from "../ui/dom.js";
import { guard } from "../ui/guard.js";
import { _ } from "../ui/language.js";
import { confetti } from "../ui/motion.js";
import { bar, go, show } from "../ui/screen.js";
import { play } from "../ui/sound.js";
import { roomButtons } from "./hosting.js";
import { Stage } from "./stage.js";

/** @template {Now} State */
export class View {
	heading = h("h1");
	controls = h("div.all-controls");
	go = button("all-go", "", "", () => this.goOn());
	pause = button("slim", "", "", () =>
		this.room.act("pace", { seconds: this.room.now.seconds, paused: !this.room.now.paused }),
	);
	after = h(
		"div.all-after",
		button("", "again", _("Play again"), () => this.room.act("again", {})),
	);

	/** The question whether to go on, while it is open. @type {HTMLDialogElement | undefined} */
	asking;

	/** @param {Together} room @param {AbortSignal} signal */
	constructor(room, signal) {
		this.room = room;
		this.signal = signal;
		/** As last drawn. */
		this.now = /** @type {State} */ (room.now);
		/** @type {Stage} */
		this.stage = new Stage(this);
		const id = room.now.page.you?.class;
		if (id)
			this.after.append(button("go", "chart", _("Lesson"), () => go(`together/lesson/${id}`)));
	}

	/** The faces of real dice that are not sent yet. @returns {number[]} */
	get entered() {
		return [];
	}

	/** @param {string} classes @param {Child[]} parts */
	show(classes, ...parts) {
		const top = bar(this.heading, roomButtons(this.room));
		show({ classes, title: _("All together"), parts: [top, this.stage.element, parts] });
	}

	/** @param {State} now */
	update(now) {
		this.stage.update(now);
	}

	/** The choices are out; the dice are not. @param {State} _now @param {Round} game */
	revealed(_now, game) {
		fill(this.heading, game.banner);
		this.go.ariaDisabled = "true";
	}

	/** @param {State} now @param {Round} game @param {boolean} landed Whether a roll has just been shown. */
	settled(now, game, landed) {
		this.now = now;
		this.redraw();
		if (!landed || !game.result) return;
		guard(this.controls, { drumming: true });
		if (now.page.you?.player?.won === false) return;
		play("win");
		confetti();
	}

	/** Draw, unless a roll is being shown. */
	redraw() {
		const { game } = this.now.page;
		if (game && !this.stage.busy) this.draw(game);
	}

	/** @param {Round} game */
	draw(game, allSit = false) {
		const { seconds, paused, status } = this.now;
		const over = status === "over";
		const label = allSit ? _("End the round") : game.ended ? _("Next round") : game.verb;
		fill(this.heading, over ? _("Game over") : game.banner);
		fill(this.go, icon(allSit || game.ended ? "play" : "die"), h("span", label));
		fill(this.pause, paused ? _("Go on") : _("Pause"));
		this.go.ariaDisabled = "false";
		this.go.hidden = over;
		this.pause.hidden = over || !seconds;
		this.after.hidden = !over;
	}

	/**
	 * Move the game on. On devices, a press before anyone has chosen would make them all hold, for good.
	 * @param {number[]} [dice]
	 */
	async goOn(dice) {
		const { room, now } = this;
		if (this.stage.busy) return;
		const send = () => room.act("go", { roll: now.roll, dice }).finally(() => this.redraw());
		const early = room.shared && now.page.game?.can_hold && "chosen" in now && !now.chosen.length;
		if (!early) return send();
		this.asking = confirmFirst(
			_("Nobody has chosen yet"),
			_("Whoever has not chosen will hold."),
			_("Go on anyway"),
			send,
		);
		find(".go", this.asking)?.focus();
	}
}

// A player's own device: two big buttons, their points and their place.

/** @import { Together } from "./together.js" */
/** @import { Decision, Now, Round } from "./routes.js" */
import { failure } from "../net/failure.js";
import { character } from "../ui/art.js";
import { attempt, pictureButton } from "../ui/controls.js";
import { fill, h, icon } from "../ui/dom.js";
import { _ } from "../ui/language.js";
import { wait } from "../ui/motion.js";
import { toast } from "../ui/notices.js";
import { play } from "../ui/sound.js";
import { View } from "./view.js";

/** @type {Record<string, "happy" | "sad" | undefined>} */
const MOODS = { held: "happy", bust: "sad" };
const RESEND = 500; // Milliseconds after a choice got no answer.

/** @extends {View<Now>} */
export class Phone extends View {
	#me = h("div.all-me");
	#others = h("p.all-others");
	#text = h("p.all-own");
	#buttons = {
		stay: this.#button("stay", _("Stay"), "dice"),
		hold: this.#button("hold", _("Hold"), "bank"),
	};
	#choices = h("div.all-choices", this.#buttons.hold, this.#buttons.stay);
	/** The latest choice that is still on its way. @type {{roll: number, move: Decision} | undefined} */
	#sending;

	/** @param {Together} room @param {AbortSignal} signal */
	constructor(room, signal) {
		super(room, signal);
		this.go.classList.add("slim");
		if (room.now.page.you?.host) fill(this.controls, this.pause, this.go, this.after);
		const hand = [this.#others, this.#me, this.#text, this.#choices, this.controls];
		this.show("all-phone", h("div.all-hand", hand));
	}

	/** @param {Decision} move @param {string} label @param {string} art */
	#button(move, label, art) {
		// The keys R and H press the classes "roll" and "hold".
		const classes = `all-choice ${move === "stay" ? "roll" : "hold"}`;
		const choose = () => attempt(() => this.#choose(move))();
		return pictureButton(classes, art, [label, icon("tick")], choose);
	}

	/** @param {Decision} move */
	async #choose(move) {
		if (this.stage.busy || !this.now.page.you?.player?.due) return;
		const sending = { roll: this.now.roll, move };
		this.#sending = sending;
		play("oink");
		this.redraw();
		try {
			// The server takes a repeat as one choice, and refuses a late one.
			while (this.#sending === sending && !this.signal.aborted) {
				try {
					await this.room.queue("POST api/rooms/{code}/moves", sending, 5000);
					return this.#sayIfLate(sending);
				} catch (error) {
					if (failure(error).status && failure(error).code !== "cannot_save") throw error;
				}
				await wait(RESEND);
			}
		} finally {
			if (this.#sending === sending) this.#sending = undefined;
			this.redraw();
		}
	}

	/** @param {{roll: number, move: Decision}} sent */
	#sayIfLate(sent) {
		const { now } = this.room;
		const held = now.page.you?.player?.stance === "held";
		if (sent !== this.#sending || now.roll !== sent.roll + 1) return;
		if (held && sent.move === "stay") toast(_("Your Stay came too late, so you held."));
		if (!held && sent.move === "hold") toast(_("Your Hold came too late, so you stayed."));
	}

	/** @param {Now} now @param {Round} game */
	revealed(now, game) {
		super.revealed(now, game);
		for (const control of Object.values(this.#buttons)) control.ariaDisabled = "true";
		const player = now.page.you?.player;
		const risking = player?.stance === "in" || player?.stance === "bust";
		this.#me.querySelector(".character")?.setAttribute("data-mood", risking ? "worried" : "happy");
		fill(this.#text, risking ? _("Here it comes…") : player?.text);
		this.#drawOthers(game, "worried");
	}

	/** @param {Round} game @param {"calm" | "worried"} mood */
	#drawOthers({ pigs, standing }, mood) {
		const row = pigs.map((pig) => character("pig", pig, mood));
		fill(this.#others, row, h("span", _("Still in: {count}", { count: standing })));
	}

	/** @param {Round} game */
	draw(game) {
		super.draw(game);
		const { now } = this;
		const player = now.page.you?.player;
		if (!player) return;
		const over = now.status === "over";
		const pending = this.#sending?.roll === now.roll ? this.#sending.move : null;
		for (const [move, control] of Object.entries(this.#buttons)) {
			control.ariaDisabled = `${!player.due}`;
			control.ariaPressed = `${!pending && move === player.choice}`;
			control.classList.toggle("all-sending", move === pending);
		}
		fill(this.#me, [
			character("pig", player.pig, player.won ? "happy" : MOODS[player.stance], player.won),
			h("span.about", h("bdi.scores", player.name), h("span.small", player.place)),
			h("span.all-banked", h("b", player.score), h("span.small", " ", _("banked"))),
		]);
		if (game.ended) fill(this.#others);
		else this.#drawOthers(game, "calm");
		fill(this.#text, pending ? _("Sending your choice…") : player.text);
		this.#choices.hidden = over;
		this.#text.hidden = over && player.stance !== "late";
	}
}

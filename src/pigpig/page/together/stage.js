// The dice, this turn's points, and the moment of the roll: who stayed, and then how they land.

/** @import { Leader, Now, Round } from "./routes.js" */
/** @import { View } from "./view.js" */
import { shoutFor } from "../room/stage.js";
import { character, die, picture } from "../ui/art.js";
import { fill, h } from "../ui/dom.js";
import { _, commas } from "../ui/language.js";
import { coins, hop, tumble, wait } from "../ui/motion.js";
import { announce } from "../ui/notices.js";
import { play } from "../ui/sound.js";

// Milliseconds. Together they stay under the timer's pause, which the server keeps.
const REVEAL = 1000;
const TUMBLE = 600;
const LINGER = 1300; // On a bust, before the leaders take its place.

export class Stage {
	/** Whether a roll is being shown. */
	busy = false;
	#dice = h("div.all-dice");
	#points = h("b");
	#pot = h("p.all-pot", h("span", picture("coin"), this.#points), h("small", " ", _("this turn")));
	#leaders = h("ol.all-leaders", { "aria-label": _("Leaders") });
	#news = h("p.all-news");
	#time = h("i");
	#clock = h("div.all-clock", this.#time);
	element = h("section.all-stage", { "aria-label": _("The dice") }, [
		h("div.all-table", this.#dice, this.#pot, this.#leaders),
		this.#news,
		this.#clock,
	]);
	#drawn = "";
	#view;
	/** @type {Now | undefined} */
	#latest;
	/** @type {number | undefined} */
	#roll;
	/** The roll whose bust is still being shown. @type {number | undefined} */
	#lingering;

	/** @param {View<any>} view */
	constructor(view) {
		this.#view = view;
	}

	/** @param {Now} now */
	async update(now) {
		this.#latest = now;
		const { game } = now.page;
		if (this.busy || !game) return;
		const news = this.#roll !== undefined && now.roll !== this.#roll && !this.#view.room.undoing;
		this.#roll = now.roll;
		if (news && game.outcome && !(game.outcome === "gain" && game.ended)) {
			this.busy = true;
			await this.#throw(now, game);
			this.busy = false;
			if (this.#view.signal.aborted) return;
			play(shoutFor(game.outcome) ? "bust" : "gain");
			if (shoutFor(game.outcome)) this.#linger(now, game);
			else hop(this.#pot);
		} else if (news) play("hold");
		this.#rest(now, game);
		if (news)
			announce(
				[game.outcome && `${commas(game.dice.map(String))}.`, newsFor(now, game), game.result].join(
					" ",
				),
			);
		this.#view.settled(now, game, news);
		if (this.#latest !== now) this.update(this.#latest);
	}

	/** Draw the dice again, unless a roll is being shown. */
	refresh() {
		const now = this.#latest;
		if (now?.page.game && !this.busy) this.#rest(now, now.page.game);
	}

	/** @param {Now} now @param {Round} game */
	async #throw(now, game) {
		const cups = game.dice.map(() => h("span", die(game.coin ? 2 : 0, game.coin)));
		this.element.dataset.look = "rolling";
		this.#clock.style.visibility = "hidden";
		fill(this.#dice, cups);
		fill(this.#leaders);
		fill(this.#points, game.staked);
		fill(this.#news, game.reveal ?? "…");
		this.#view.revealed(now, game);
		if (game.real) return;
		if (game.reveal && this.#view.room.shared) {
			play("turn");
			await wait(REVEAL);
		}
		if (this.#view.signal.aborted) return;
		play("roll");
		await tumble(cups, game, { duration: TUMBLE, height: 30 });
	}

	/** @param {Now} now @param {Round} game */
	async #linger({ roll }, { staked }) {
		coins(staked, this.#pot);
		this.#lingering = roll;
		await wait(LINGER);
		this.#lingering = undefined;
		this.refresh();
	}

	/** @param {Now} now @param {Round} round */
	#rest(now, round) {
		const early = now.roll === this.#lingering;
		let game = early ? { ...round, leaders: [], tied: null, result: null } : round;
		// A face that will count is always in sight.
		const { entered } = this.#view;
		const half = game.dice.map((_face, n) => entered[n] ?? 0);
		if (entered.length) game = { ...game, dice: half, outcome: "gain", leaders: [], tied: null };
		const shout = shoutFor(game.outcome);
		const drawn = JSON.stringify([now.roll, entered, game.leaders, game.tied]);
		if (drawn !== this.#drawn) {
			const dice = game.dice.map((face) => h("span", die(face || (game.coin ? 2 : 0), game.coin)));
			this.#drawn = drawn;
			this.element.dataset.look = game.outcome ?? "idle";
			this.#dice.style.setProperty("--dice", `${dice.length}`);
			fill(this.#dice, dice, shout && h("b.all-shout", shout));
			fill(this.#leaders, game.leaders.map(leader), game.tied && h("li.all-tied", game.tied));
		}
		fill(this.#points, game.ended && !shoutFor(round.outcome) ? game.staked : now.turn);
		fill(this.#news, game.result ?? (now.paused ? _("Paused") : newsFor(now, game)));
		this.#wind(now.seconds);
	}

	/** @param {number | null} seconds */
	#wind(seconds) {
		const { deadline } = this.#view.room;
		for (const running of this.#time.getAnimations()) running.cancel();
		this.#clock.hidden = !seconds;
		this.#clock.style.visibility = deadline ? "" : "hidden";
		if (!deadline || !seconds) return;
		const duration = Math.max(0, deadline - Date.now());
		const scale = [`${Math.min(1, duration / 1000 / seconds)} 1`, "0 1"];
		this.#time.animate({ scale }, { duration, fill: "forwards" });
	}
}

/** A player who is out of the round is not asked to choose. @param {Now} now @param {Round} game */
const newsFor = ({ page }, { can_hold, news }) =>
	can_hold && page.you?.player?.due === false ? _("Those who are still in are choosing…") : news;

/** @type {(leader: Leader, n: number, all: Leader[]) => HTMLElement} */
const leader = ({ name, pig, score, place }, _n, [first]) =>
	h("li", [
		h("span", place),
		character("pig", pig, "happy", place === first.place),
		h("bdi", name),
		h("b", score),
	]);

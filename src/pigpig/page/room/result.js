// The end of a game: the celebration, and what to do next.

/** @import { Answer, FinishedState, GameState } from "../net/routes.js" */
import { choosePlayer, isCurrent } from "../device/players.js";
import { setAwaited } from "../device/seats.js";
import { character, stars } from "../ui/art.js";
import { button, persist } from "../ui/controls.js";
import { fill, find, h, refill, weave } from "../ui/dom.js";
import { guard } from "../ui/guard.js";
import { _, paragraph } from "../ui/language.js";
import { confetti } from "../ui/motion.js";
import { nameTag } from "../ui/names.js";
import { announce } from "../ui/notices.js";
import { bar, fetched, go, show } from "../ui/screen.js";
import { play } from "../ui/sound.js";
import { speak } from "../ui/speech.js";
import { challenge } from "./enter.js";

/**
 * @typedef {object} Venue Where a finished game is seen from: its room, or the list of games.
 * @property {AbortSignal} signal Aborted when the result is no longer shown.
 * @property {number[]} mySeats
 * @property {HTMLElement | null} [door]
 * @property {() => boolean} mayRestart
 * @property {<Part extends "result" | "review" | "dice">(part: Part) => Promise<Answer<`GET page/games/{id}/${Part}`>>} ask
 * @property {(how: "rematch" | "swap") => Promise<void>} again
 * @property {() => Promise<void>} [toLobby]
 * @property {() => Promise<void>} [takeBack] The last roll, which with real dice may be a slip.
 */

/**
 * Show the result. The returned function follows changes of host.
 * @param {FinishedState} now
 * @param {Venue} venue
 */
export function showResult(now, venue) {
	const { players, scores, winner, page } = now;
	const { mySeats, toLobby } = venue;
	const lost = page.seats[winner].bot !== null;
	const title =
		mySeats.length === 1 && mySeats[0] === winner
			? _("You win!")
			: _("{name} wins!", { name: players[winner] });
	/** @param {number} seat */
	const figure = (seat) =>
		character(
			page.seats[seat].look,
			page.seats[seat].pig,
			seat === winner ? "happy" : "calm",
			seat === winner,
		);
	const standings = [...players.keys()]
		.sort((a, b) => scores[b] - scores[a])
		.map((seat) => h("li", figure(seat), nameTag(players, seat), h("b", scores[seat])));
	const { remark } = page;
	const prize = h("div.prize");
	const story = h(
		"div.story",
		remark?.text &&
			h(
				"p",
				weave(_("{name}: {value}"), { name: h("b", players[remark.seat]), value: remark.text }),
			),
	);
	const podium = h("div.podium", h("i.rays"), figure(winner));
	const verdict = h("p.notice.told");
	/** The result's sentences with figures in them, which open its review. @type {string[]} */
	let figures = [];
	const next = h("div.next-steps");
	const dialogs = () => fetched(() => import("./review.js"), venue.signal);
	const review = button("", "chart", _("Review"), async () =>
		(await dialogs()).showReview(now, venue, figures),
	);

	let { host } = now;
	/** @type {number | null} */
	let nextLevel = null;
	/** @type {string | null} */
	let daily = null;
	const drawNext = () => {
		const level = nextLevel;
		const climb = level !== null && (() => challenge(players[0], level));
		// Whatever follows a game played alone is its player's.
		if ((page.level || daily) && !isCurrent(players[0])) {
			const [name] = players;
			const become = () => choosePlayer({ name }).then(drawNext);
			return void refill(next, name, button("", "person", _("Switch to {name}", { name }), become));
		}
		const buttons = [
			climb && button("go big", "play", _("Next monster"), climb, { "data-key": "next" }),
			daily && button("go big", "link", _("Streak and share"), () => go(`daily/${daily}`)),
			button(
				climb || daily ? "" : "go big",
				"again",
				_("Play again"),
				() => venue.again("rematch"),
				{
					"data-key": "again",
				},
			),
			page.shared && toLobby && button("", "person", _("Lobby"), toLobby, { "data-key": "lobby" }),
		];
		const waiting =
			page.shared &&
			host !== null &&
			h("p.notice", weave(_("{name} can start a rematch."), { name: h("bdi", players[host]) }));
		const may = venue.mayRestart();
		refill(next, [may || host, level, daily], may ? buttons : waiting);
	};
	drawNext();

	const dice = button("", "die", _("Check dice"), async () =>
		(await dialogs()).showDice(now, venue),
	);
	const actions = h("div.actions", next, h("div.row", review, dice));
	const slip =
		page.real && venue.takeBack && button("round undo", "undo", _("Take back"), venue.takeBack);
	// The banner's type shrinks until its longest word fits on a line.
	const banner = h("h1", h("bdi", title));
	const longest = Math.max(...title.split(" ").map((word) => word.length));
	banner.style.setProperty("--letters", `${Math.min(longest, 20)}`);
	const table = h("ol.standings", { class: players.length > 4 ? "many" : "" }, standings);
	show({
		classes: `result level-${page.level ?? 0} ${lost ? "lost" : ""}`,
		title,
		parts: [
			bar(h("p.seal", page.title), venue.door, slip),
			h("div.winner", banner, podium, prize, verdict),
			h("div.after", h("div.card", { tabindex: 0 }, table, story), actions),
		],
	});

	guard(find("main"), { drumming: true });
	play(lost ? "lose" : "win");
	if (!lost) confetti();

	setAwaited(page.game, false);

	persist(venue.signal, async () => {
		const result = await venue.ask("result");
		nextLevel = result.next_level;
		daily = result.daily;
		drawNext();
		review.hidden = !result.reviewable;
		if (result.stars) fill(prize, stars(result.stars));
		const lines = [paragraph(...result.ending), ...result.lines].filter(Boolean);
		const paragraphs = lines.map((line) => h("p", line));
		if (lines.length) fill(story, paragraphs);
		lines.forEach(announce);
		if (result.ending.length) {
			const looks = ["cobble", "wibble", "hexa", "frazzle", "gobble"];
			const party = looks.map((look) => character(look, 0, "happy"));
			podium.classList.add("party");
			fill(podium, h("i.rays"), party.slice(0, 2), figure(winner), party.slice(2));
		}
		figures = result.figures;
		// Nobody asked for it, so if it cannot be had, nothing is said.
		if (result.judged) venue.ask("review").then(tell, () => {});
	});

	/** The verdict on whoever is here, or else on every person. @param {Answer<"GET page/games/{id}/review">} review */
	function tell(review) {
		if (venue.signal.aborted) return;
		const seats = mySeats.length ? mySeats : [...players.keys()].filter((n) => !page.seats[n].bot);
		const lines = seats.map((seat) => {
			const value = review.players[seat].verdict;
			if (seats.length === 1) return fill(verdict, value);
			const name = h("b", nameTag(players, seat));
			return story.appendChild(h("p", weave(_("{name}: {value}"), { name, value })));
		});
		for (const line of lines) announce(line.textContent);
		if (seats.length === 1) speak(verdict.textContent);
	}
	/** @param {GameState} latest */
	return (latest) => {
		host = latest.host;
		drawNext();
	};
}

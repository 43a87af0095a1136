// The end of a game: the celebration, and what to do next.

/** @import { FinishedState, GameState } from "../net/routes.js" */
/** @import { Room } from "./room.js" */
import { character, stars } from "../ui/art.js";
import { attempt, button, QUIET } from "../ui/controls.js";
import { fill, h, refill } from "../ui/dom.js";
import { confetti } from "../ui/motion.js";
import { announce } from "../ui/notices.js";
import { bar, show } from "../ui/screen.js";
import { play } from "../ui/sound.js";
import { challenge } from "./enter.js";
import { showDice, showReview } from "./review.js";

/** Keep buttons asleep until the taps meant for Roll have stopped. @param {HTMLElement} buttons */
function wakeWhenQuiet(buttons) {
	let timer = 0;
	const wake = () => {
		buttons.inert = false;
		removeEventListener("pointerdown", delay);
	};
	const delay = () => {
		clearTimeout(timer);
		timer = setTimeout(wake, QUIET);
	};
	addEventListener("pointerdown", delay);
	delay();
}

/**
 * Show the result. The returned function follows changes of host.
 * @param {Room} room
 * @param {FinishedState} now
 */
export function showResult(room, now) {
	const { players, scores, winner, page } = now;
	const lost = page.seats[winner].bot !== null && room.mySeats.length > 0;
	const title =
		room.mine(winner) && room.mySeats.length === 1 ? "You win!" : `${players[winner]} wins!`;
	/** @param {number} seat */
	const figure = (seat) =>
		character(page.seats[seat].look, seat, seat === winner ? "happy" : "calm", seat === winner);
	const standings = [...players.keys()]
		.sort((a, b) => scores[b] - scores[a])
		.map((seat) => h("li", figure(seat), h("bdi", players[seat]), h("b", scores[seat])));
	const { remark } = page;
	const prize = h("div.prize");
	const story = h(
		"div.story",
		remark?.text && h("p", h("b", `${players[remark.seat]}: `), remark.text),
	);
	const podium = h("div.podium", h("i.rays"), figure(winner));
	const next = h("div.next-steps");
	const review = button("", "chart", "Review", () => showReview(room, now), { hidden: true });

	/** @param {GameState} latest */
	const update = ({ host }) => {
		/** @param {"rematch" | "lobby"} how */
		const again = (how) => () => room.command("POST page/rooms/{code}/again", { how });
		const onward = page.level !== null && !lost && page.level < page.levels;
		const climb = () => challenge(undefined, players[0]);
		const buttons = [
			onward && button("go big", "play", "Next monster", climb, { "data-key": "next" }),
			button(onward ? "" : "go big", "again", "Play again", again("rematch"), {
				"data-key": "again",
			}),
			page.shared && button("", "person", "Lobby", again("lobby"), { "data-key": "lobby" }),
		];
		const waiting =
			host !== null && h("p.notice", h("bdi", players[host]), " can start a rematch.");
		refill(next, host, room.hosting ? buttons : page.shared && waiting);
	};
	update(now);
	const leave =
		page.shared && room.seat && button("round", "door", "Leave the room", () => room.leave());
	const dice = button("", "die", "Check dice", () => showDice(room, now));
	const actions = h("div.actions", { inert: true }, next, h("div.row", review, dice));
	const table = h("ol.standings", { class: players.length > 4 ? "many" : "" }, standings);
	show({
		classes: `result level-${page.level ?? 0} ${lost ? "lost" : ""}`,
		title,
		parts: [
			bar(h("p.seal", page.title), leave),
			h("div.winner", h("h1", h("bdi", title)), podium, prize),
			h("div.after", h("div.card", table, story), actions),
		],
	});
	wakeWhenQuiet(actions);
	play(lost ? "lose" : "win");
	if (!lost) confetti();

	attempt(async () => {
		const result = await room.ask("GET page/rooms/{code}/result");
		review.hidden = !result.reviewable;
		if (result.stars) fill(prize, stars(result.stars));
		const lines = [result.ending.join(" "), ...result.lines].filter(Boolean);
		const paragraphs = lines.map((line) => h("p", line));
		if (lines.length) fill(story, paragraphs);
		lines.forEach(announce);
		if (result.ending.length) {
			const looks = ["cobble", "wibble", "hexa", "frazzle", "gobble"];
			const party = looks.map((look) => character(look, 0, "happy"));
			podium.classList.add("party");
			fill(podium, h("i.rays"), party.slice(0, 2), figure(winner), party.slice(2));
		}
	})();
	return update;
}

// The race track: a lane for each player, with banked points and this turn's.

/** @import { GameState } from "../net/routes.js" */
import { character, colour, die, picture } from "../ui/art.js";
import { fill, h, icon } from "../ui/dom.js";
import { _ } from "../ui/language.js";
import { nameTag } from "../ui/names.js";

/** @type {(sign: Node | string, text: string) => HTMLElement} */
const mark = (sign, text) => h("span", { title: text }, sign, h("span.unseen", ` (${text})`));

export class Track {
	/** @param {GameState} now @param {number[]} mySeats */
	constructor({ players, goal, page }, mySeats) {
		this.goal = goal;
		this.coin = page.coin;
		this.lanes = page.seats.map(({ look, pig }, seat) => {
			const [tag, banked] = [h("span.tag"), h("b.banked")];
			const yours = mySeats.length === 1 && mySeats[0] === seat;
			const runner = h("span.runner", character(look, pig));
			const element = h("li.lane", { "--colour": colour(look, pig) }, [
				h("span.name", nameTag(players, seat), yours && h("span.you", _("you")), tag),
				h("span.road", { "aria-hidden": true }, h("i.risked"), h("i.safe"), runner),
				banked,
			]);
			return { element, tag, banked };
		});
		const flag = h("span.goal", picture("flag"), h("span.unseen", _("Goal"), " "), goal);
		const lanes = this.lanes.map((lane) => lane.element);
		this.element = h(
			"section.card.track",
			{ "aria-label": _("Scores"), "--lanes": players.length },
			[h("p.track-top", flag, h("span", _("banked"))), h("ol", lanes)],
		);
	}

	/** @param {{scores: number[], turn: number, seat: number}} shown */
	draw({ scores, turn, seat: mover }) {
		/** @param {number} points */
		const share = (points) => `${Math.min(1, points / this.goal)}`;
		this.lanes.forEach(({ element, banked }, seat) => {
			element.style.setProperty("--safe", share(scores[seat]));
			element.style.setProperty("--reach", share(scores[seat] + (seat === mover ? turn : 0)));
			element.setAttribute("aria-current", `${seat === mover}`);
			fill(banked, scores[seat], h("span.unseen", " ", _("banked")));
		});
	}

	/** Mark who is away, whom a bot plays for, and bots that estimate. @param {GameState} now */
	drawTags({ page: { away, stand_ins, seats } }) {
		this.lanes.forEach(({ tag }, seat) => {
			if (stand_ins.includes(seat)) fill(tag, mark(icon("robot"), _("a bot is playing")));
			else if (away.includes(seat)) fill(tag, mark(icon("offline"), _("away")));
			else fill(tag, seats[seat].estimate && mark("≈", _("plays by an estimate")));
		});
	}

	/** Show a seat's die in the roll-off, or none. @param {number} seat @param {number | null} face */
	rollOff(seat, face) {
		fill(this.lanes[seat].banked, face !== null && die(face, this.coin));
	}
}

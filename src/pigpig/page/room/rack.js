// Everyone's dice on the track, in a game where any has faces of its own.

/** @import { GameState } from "../net/routes.js" */
/** @import { Track } from "./track.js" */
import { h } from "../ui/dom.js";
import { diceLaidOpen } from "../ui/faces.js";
import { diceOf } from "./stage.js";

export class Rack {
	#dice;

	/**
	 * Two different dice lie in their players' lanes. Otherwise the one in hand lies under the track.
	 * @param {GameState["page"]} page
	 * @param {Track} track
	 */
	constructor(page, track) {
		const [first, second, third] = page.seats;
		this.#dice = page.seats.map((_each, seat) => diceLaidOpen(diceOf(page, seat)));
		if (third || `${first.die}` === `${second.die}`) {
			track.element.append(h("div.in-hand", this.#dice));
		} else for (const [seat, lane] of track.lanes.entries()) lane.element.append(this.#dice[seat]);
	}

	/** @param {number} mover */
	draw(mover) {
		for (const [seat, laid] of this.#dice.entries()) laid.classList.toggle("held", seat === mover);
	}

	/** Point out the faces that a seat has just rolled. @param {number} seat @param {number[]} places */
	light(seat, places) {
		for (const [each, laid] of this.#dice.entries()) {
			for (const [n, face] of [...laid.children].entries())
				face.classList.toggle("lit", each === seat && places.includes(n + 1));
		}
	}
}

// The menus' big links, each a picture over a word.

/** @import { ListedGame } from "../net/routes.js" */
import { isOwnGame } from "../device/players.js";
import { isNews } from "../device/seats.js";
import { fill, h } from "./dom.js";
import { pgettext } from "./language.js";

/**
 * @param {string} place A screen's address.
 * @param {string} label
 * @param {string} colour
 * @param {SVGElement} art
 * @param {HTMLElement} [badge]
 */
export const tile = (place, label, colour, art, badge) =>
	h("a.button.tile", { href: `#${place}`, "--colour": colour }, art, label, badge);

/**
 * Put on a badge how many of the player's games can go on, or ended out of sight.
 * @param {HTMLElement} badge
 * @param {ListedGame[]} games
 */
export function countWaiting(badge, games) {
	const waiting = games
		.filter((game) => game.status !== "over" || isNews(game))
		.filter((game) => isOwnGame({ ...game, names: game.players.map(({ name }) => name) })).length;
	fill(
		badge,
		waiting > 0 && [waiting, h("span.unseen", " ", pgettext("after a number of games", "waiting"))],
	);
}

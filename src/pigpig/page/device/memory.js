// What this browser remembers. With storage switched off, it lasts until the tab closes.

/**
 * @import { Bot, Face, House, Player, RulesForm } from "../net/routes.js"
 * @import { HeldSeat } from "./seats.js"
 *
 * @typedef {Partial<Bot> & {name: string, head_start?: number, die?: Face[] | null}} Entrant
 *
 * @typedef {object} Memory Each is a key of localStorage, after "pigpig.".
 * @property {string} token
 * @property {Player[]} players As the server last listed them.
 * @property {string} challenger The name of the player whose turn it is with the device.
 * @property {string} name The name to offer in a room.
 * @property {HeldSeat[]} seats The one last used comes first.
 * @property {{code: string, id: number} | null} booked A place in a room's next game.
 * @property {string[]} awaited Games seen under way, whose result has not been seen.
 * @property {Partial<RulesForm> & {players: Entrant[], real?: boolean}} pass
 * @property {House} house The house rules last written.
 * @property {[game: string, fingerprint: string][]} fingerprints
 * @property {[name: string, prizes: string[]][]} prizes Those that each player has seen.
 * @property {"to the app" | "back" | "back, and told"} moved Where games on one device are now kept.
 * @property {boolean} muted
 * @property {{code: string, done: number}} workshop The bot as typed, and the steps done.
 * @property {boolean} speaks
 * @property {string} language The tag of the one chosen.
 */

/** @type {Partial<Memory>} */
const fallback = {};

/**
 * @template {keyof Memory} K
 * @param {K} key
 * @returns {Memory[K] | undefined}
 */
export function recall(key) {
	try {
		return (
			fallback[key] ?? JSON.parse(localStorage.getItem(`pigpig.${key}`) ?? "null") ?? undefined
		);
	} catch {
		return undefined;
	}
}

/**
 * @template {keyof Memory} K
 * @param {K} key
 * @param {Memory[K]} value
 */
export function remember(key, value) {
	try {
		localStorage.setItem(`pigpig.${key}`, JSON.stringify(value));
		delete fallback[key];
	} catch {
		fallback[key] = value;
	}
}

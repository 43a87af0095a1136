// What this browser remembers. With storage switched off, it lasts until the tab closes.

/**
 * @typedef {{code: string, token?: string, id?: number, left?: boolean}} HeldSeat
 * @typedef {Partial<import("../net/routes.js").Bot> & {name: string, head_start?: number}} Entrant
 *
 * @typedef {object} Memory Each is a key of localStorage, after "pigpig.".
 * @property {string} token
 * @property {string} name As last typed for a room.
 * @property {string} challenger
 * @property {HeldSeat[]} seats The one last used comes first.
 * @property {Partial<import("../net/routes.js").Choice> & {players: Entrant[]}} pass
 * @property {[game: string, fingerprint: string][]} fingerprints
 * @property {boolean} muted
 */

/** @type {Partial<Memory>} */
const fallback = {};
const SEATS_KEPT = 30;

/**
 * @template {keyof Memory} K
 * @param {K} key
 * @returns {Memory[K] | undefined}
 */
export function recall(key) {
	try {
		return JSON.parse(localStorage.getItem(`pigpig.${key}`) ?? "null") ?? fallback[key];
	} catch {
		return fallback[key];
	}
}

/**
 * @template {keyof Memory} K
 * @param {K} key
 * @param {Memory[K]} value
 */
export function remember(key, value) {
	fallback[key] = value;
	try {
		localStorage.setItem(`pigpig.${key}`, JSON.stringify(value));
	} catch {
		// The fallback has it.
	}
}

/** The random token under which the server keeps this browser's ladders. */
export function browserToken() {
	if (!recall("token")) {
		const bytes = crypto.getRandomValues(new Uint8Array(24));
		remember("token", Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join(""));
	}
	return recall("token");
}

/** The name on the ladder. One tap must start a game, so there always is one. */
export const challenger = () => recall("challenger") ?? recall("name") ?? "Piggy";

export const seats = () => recall("seats") ?? [];

/** @param {string} code */
export const seatAt = (code) => seats().find((seat) => seat.code === code);

/** @param {string} code */
export function forgetSeat(code) {
	const others = seats().filter((seat) => seat.code !== code);
	remember("seats", others);
}

/** @param {HeldSeat} seat */
export function keepSeat(seat) {
	forgetSeat(seat.code);
	remember("seats", [seat, ...seats()].slice(0, SEATS_KEPT));
}

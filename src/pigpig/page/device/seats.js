// The rooms in which this browser has a seat, with enough about each to draw the front page before
// the server answers.

/** @import { RoomState } from "../net/routes.js" */
import { failure } from "../net/failure.js";
import { call } from "../net/transport.js";
import { isShared } from "../net/where.js";
import { recall, remember } from "./memory.js";
import { ask, browserToken } from "./token.js";

/**
 * @typedef {object} HeldSeat
 * @property {string} code
 * @property {string} [token] Once the seat is claimed, the browser's own token serves too.
 * @property {boolean} [claimed] Whether the server knows that the seat is this browser's.
 * @property {boolean} [left]
 * @property {boolean} [over]
 * @property {string | null} [game] The id of the one last seen there.
 * @property {number | null} [level]
 * @property {string | null} [daily] Its date.
 * @property {string[]} [names] Everyone at the table.
 * @property {number} [pig] The one to ask for.
 */

const KEPT = 30; // Of the finished ones.

export const seats = () => recall("seats") ?? [];

/** @param {string} code */
export const seatAt = (code) => seats().find((seat) => seat.code === code);

export { isShared };

/** @param {string} code */
export function forgetSeat(code) {
	const others = seats().filter((seat) => seat.code !== code);
	remember("seats", others);
}

/** Note news of a seat, and make it the one last used. @param {HeldSeat} news */
export function keepSeat(news) {
	const others = seats().filter(({ code, over }, n) => code !== news.code && (n < KEPT || !over));
	remember("seats", [{ ...seatAt(news.code), ...news }, ...others]);
}

/** The front page is to offer this room no more, nor any finished one. @param {string} code */
export function leaveSeat(code) {
	const marked = seats().map((s) => (s.code === code || s.over ? { ...s, left: true } : s));
	remember("seats", marked);
}

/** @param {string} from @param {string} to The room's new code. */
export function moveSeat(from, to) {
	keepSeat({ ...seatAt(from), code: to });
	forgetSeat(from);
}

/** What the front page needs to know of a room. @param {RoomState} now */
export const summary = ({ code, status, page, players }) => ({
	code,
	over: status === "over",
	game: page.game,
	level: page.level,
	names: players,
});

/**
 * Tell the server that this browser has a seat in a room. Gives nothing if it has none.
 * @param {string} code
 * @param {boolean} visit Whether the player is going in, which undoes having left.
 */
export async function claim(code, visit) {
	const browser = await browserToken(code);
	const { token = browser, pig } = seatAt(code) ?? {};
	try {
		const body = { browser, pig, visit };
		return { token, ...(await call("POST page/rooms/{code}/claim", { code, token, body })) };
	} catch (error) {
		const { status } = failure(error);
		if (status === 403 || status === 404) forgetSeat(code);
		if (status !== 403) throw error;
	}
}

/** The first page of this browser's games. The seats are brought into line with it. */
export async function loadGames() {
	const before = seats();
	const unclaimed = before.filter((seat) => !seat.claimed && isShared(seat.code));
	let unheard = false;
	for (const { code } of unclaimed) {
		await claim(code, false).catch((error) => {
			unheard ||= failure(error).status !== 404;
		});
	}
	const list = await ask("POST page/games/list", { body: {} });
	/** @type {Map<string, HeldSeat>} */
	const open = new Map();
	for (const { code, shared, member, left, status, level, daily, players } of list.games) {
		if (!code || (shared && member === null)) continue;
		const names = players.map(({ name }) => name);
		const over = status === "over";
		open.set(code, { code, claimed: true, over, ...(!over && { left }), level, daily, names });
	}
	// A seat that was taken while the list was on its way is not in it, nor one that the server
	// could not be asked about.
	const unknown = (/** @type {string} */ code) => (list.offline || unheard) && isShared(code);
	const held = seats().filter(
		({ code }) => open.has(code) || unknown(code) || !before.some((seat) => seat.code === code),
	);
	const found = [...open.values()].filter(({ code }) => !seatAt(code));
	remember("seats", [...held.map((seat) => ({ ...seat, ...open.get(seat.code) })), ...found]);
	return list;
}

/** Whether a game ended out of this browser's sight. @param {{id: string | null, status: string}} game */
export const isNews = ({ id, status }) => status === "over" && isAwaited(id ?? "");

/** Whether this browser has seen a game under way, and not its result. @param {string} id */
export const isAwaited = (id) => (recall("awaited") ?? []).includes(id);

/** Note that a game is under way, or that its result has been seen. @param {string} id @param {boolean} is */
export function setAwaited(id, is) {
	const others = (recall("awaited") ?? []).filter((each) => each !== id);
	remember("awaited", is ? [id, ...others.slice(0, KEPT + seats().length)] : others);
}

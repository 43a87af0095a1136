// One list from two: this device's, and the server's unless it did not answer. What came to the
// device with the browser's older games is in both, and is listed once.

/** @import { Answer } from "../net/routes.js" */
/** @import { Classes } from "../together/routes.js" */
import { isShared, served } from "../net/where.js";

/** @typedef {Answer<"POST page/games/list">} Games */

/** @type {(a: {touched: number}, b: {touched: number}) => number} */
const latestFirst = (a, b) => b.touched - a.touched;

/** @type {(own: Games, shared?: Games) => Games} */
export function games(own, shared) {
	if (!shared) {
		for (const { id } of own.games) served.delete(id ?? "");
		return { ...own, offline: true };
	}
	for (const { id } of shared.games) if (id) served.add(id);
	const all = [...own.games.filter(({ id }) => !served.has(id ?? "")), ...shared.games];
	// Past the end of a list that has more, the other's games wait for the next page.
	const ends = [own, shared].filter(({ more }) => more).map(({ games }) => games.at(-1)?.touched);
	const end = Math.max(0, ...ends.map(Number));
	const going = all.filter(({ status }) => status !== "over");
	const over = all.filter(({ status, touched }) => status === "over" && touched >= end);
	return { games: [...going.sort(latestFirst), ...over.sort(latestFirst)], more: end > 0 };
}

/** @type {(own: Partial<Classes>, shared?: Classes) => Partial<Classes>} */
export function classes(own, shared) {
	const known = new Map(own.classes?.map((each) => [each.id, each]));
	for (const id of known.keys()) served.delete(id);
	for (const each of shared?.classes ?? []) {
		if (known.has(each.id) && !isShared(each.code ?? "")) continue;
		known.set(each.id, each);
		served.add(each.id);
	}
	return { ...shared, ...own, classes: [...known.values()].sort(latestFirst) };
}

import { h } from "./dom.js";

/** How many characters two names share at the start. @type {(a: string[], b: string[]) => number} */
const shared = (a, b) => [...a, ""].findIndex((letter, n) => letter !== b[n]);

/**
 * A name on one line. Where it must be cut short, the start that it shares with another player's
 * goes first, so that "Grandma Rose" and "Grandma Rita" become "Gr… Rose" and "Gr… Rita".
 * @param {string[]} names
 * @param {number} seat
 */
export function nameTag(names, seat) {
	const letters = [...names[seat]];
	const alike = names.map((other, n) => (n === seat ? 0 : shared(letters, [...other])));
	const common = letters.slice(0, Math.max(...alike)).join("");
	const head = /^.* (?=\S{0,3}$)/u.exec(common)?.[0] ?? common;
	const rest = names[seat].slice(head.length);
	const parts = head.length > 3 && rest ? [head, rest] : [names[seat]];
	const spans = parts.map((part) => h("span", part));
	return h("bdi.name-tag", spans);
}

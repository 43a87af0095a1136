import { h } from "./dom.js";

/** How many characters two names share at the start. @type {(a: string[], b: string[]) => number} */
const shared = (a, b) => [...a, ""].findIndex((letter, n) => letter !== b[n]);

/** Letters that stand alone. Those of Arabic or Hindi join up, so such a word is never split. */
const APART = /^[\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\p{sc=Han}\d\p{P} ]*$/u;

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
	const words = /^.* /u.exec(common)?.[0] ?? "";
	const near = words && common.length - words.length <= 3;
	const head = near || !APART.test(names[seat]) ? words : common;
	const rest = names[seat].slice(head.length);
	const parts = head.length > 3 && rest ? [head, rest] : [names[seat]];
	const spans = parts.map((part) => h("span", part));
	return h("bdi.name-tag", spans);
}

/** A name that wraps only between words, and cuts short one that is too long. @param {string} name */
export const wordByWord = (name) =>
	h(
		"bdi.words",
		name.split(/(?<=[ -])/).map((word) => h("span", word)),
	);

// The reader's language. Give `_`, `ngettext` and `pgettext` one whole sentence, as a literal, so
// that it can be extracted; and call them while drawing, since a module loads before the language.

import { recall } from "../device/memory.js";

/**
 * @typedef {Record<string, string | number>} Arguments
 *
 * @typedef {object} Catalogue
 * @property {string} tag
 * @property {string} plurals The form that each count under 200 takes. The second hundred repeats.
 * @property {Record<string, string[] | undefined>} sentences Each one's forms, by its English.
 */

/** @type {Catalogue} */
let catalogue = { tag: "en", plurals: "", sentences: {} };

/** The tag of the language in use. */
export const language = () => catalogue.tag;

/** Fetch this device's language. The page stays in English if that fails. */
export async function loadLanguage() {
	const tag = recall("language") ?? "en";
	if (tag === "en") return;
	const answer = await fetch(`static/languages/${encodeURIComponent(tag)}.json`).catch(() => null);
	if (answer?.ok) catalogue = await answer.json();
	document.documentElement.lang = catalogue.tag;
}

/** @type {(text: string, given: Arguments) => string} */
const filled = (text, given) => text.replace(/\{(\w+)\}/g, (all, name) => `${given[name] ?? all}`);

/** A sentence: _("{name} wins!", { name }). @type {(text: string, given?: Arguments) => string} */
export const _ = (text, given = {}) => filled(catalogue.sentences[text]?.[0] ?? text, given);

/**
 * A sentence whose form depends on a number, which it may show as {count}.
 * @type {(one: string, many: string, count: number, given?: Arguments) => string}
 */
export const ngettext = (one, many, count, given = {}) => {
	const form = Number(catalogue.plurals[count < 100 ? count : 100 + (count % 100)]);
	const text = catalogue.sentences[one]?.[form] ?? (count === 1 ? one : many);
	return filled(text, { count, ...given });
};

/**
 * A word or two that a translator could misread, with what they mean here.
 * @type {(context: string, text: string, given?: Arguments) => string}
 */
export const pgettext = (context, text, given = {}) =>
	filled(catalogue.sentences[`${context}\x04${text}`]?.[0] ?? text, given);

/** "a, b and c". @param {string[]} items */
export const listing = (items) =>
	new Intl.ListFormat(language() === "en" ? "en-GB" : language()).format(items);

/** "a, b, c". @param {string[]} items */
export const commas = (items) => new Intl.ListFormat(language(), { style: "narrow" }).format(items);

/**
 * "25 Dec", in the order of this device's own region if it speaks the language.
 * @param {number} seconds Since 1970.
 * @param {Intl.DateTimeFormatOptions} [more]
 */
export function day(seconds, more) {
	const locale = navigator.language.startsWith(language()) ? navigator.language : language();
	const format = new Intl.DateTimeFormat(locale, { day: "numeric", month: "short", ...more });
	return format.format(1000 * seconds);
}

/** "25 Dec, 9:40". @param {number} seconds */
export const moment = (seconds) => day(seconds, { hour: "numeric", minute: "2-digit" });

/** @param {number} value @param {Intl.NumberFormatOptions} [options] */
export const number = (value, options) => value.toLocaleString(language(), options);

/** A fraction as "12.5%". @param {number} fraction */
export const percent = (fraction, places = 0, signed = false) =>
	number(fraction, {
		style: "percent",
		minimumFractionDigits: places,
		signDisplay: signed ? "always" : "negative",
	}).replace("-", "−");

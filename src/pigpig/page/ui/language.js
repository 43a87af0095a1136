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
const ENGLISH = { tag: "en", plurals: "", sentences: {} };
let catalogue = ENGLISH;

/** The tag of the language in use. */
export const language = () => catalogue.tag;

/** @param {string} name */
async function fetchList(name) {
	const answer = await fetch(`static/${name}.json`);
	if (!answer.ok) throw new TypeError(`${name} did not arrive.`);
	return answer.json();
}

/** Every language's tag. @returns {Promise<string[]>} */
export const languages = async () => ["en", ...(await fetchList("languages"))];

/**
 * How well one tag serves a reader of another: 0 not at all, 1 in language and script, 2 wholly.
 * @type {(tag: string, wanted: string) => number}
 */
export function suits(tag, wanted) {
	try {
		const [a, b] = [tag, wanted].map((each) => new Intl.Locale(each.replace(/_/g, "-")).maximize());
		return a.language === b.language && a.script === b.script ? 1 + +(a.region === b.region) : 0;
	} catch {
		return 0; // Some devices give their voices tags that are none.
	}
}

async function devicesLanguage() {
	if (navigator.language.split("-")[0] === "en") return "en";
	const tags = await languages();
	const best = navigator.languages.flatMap((wanted) =>
		[2, 1].flatMap((fit) => tags.filter((tag) => suits(tag, wanted) === fit)),
	);
	return best[0] ?? "en";
}

/** Change to a language. It fails, and nothing changes, if that cannot be fetched. @param {string} tag */
export async function useLanguage(tag) {
	catalogue = tag === "en" ? ENGLISH : await fetchList(`languages/${encodeURIComponent(tag)}`);
	document.documentElement.lang = catalogue.tag;
}

/** The language that was chosen here, or else the device's, is in use: English if that failed. */
export const languageReady = (async () =>
	useLanguage(recall("language") ?? (await devicesLanguage())))().catch(() => {});

/** @type {(text: string, given: Arguments) => string} */
const filled = (text, given) => text.replace(/\{(\w+)\}/g, (all, name) => `${given[name] ?? all}`);

/** A sentence: _("{name} wins!", { name }). @type {(text: string, given?: Arguments) => string} */
export const _ = (text, given = {}) => filled(catalogue.sentences[text]?.[0] ?? text, given);

/**
 * A sentence whose form depends on a number, which it may show as {count}.
 * @type {(one: string, many: string, count: number, given?: Arguments) => string}
 */
export const ngettext = (one, many, count, given = {}) => {
	const size = Math.abs(count);
	const form = Number(catalogue.plurals[size < 100 ? size : 100 + (size % 100)]);
	const forms = catalogue.sentences[one];
	const text = forms?.[form] ?? forms?.at(-1) ?? (count === 1 ? one : many);
	return filled(text, { count, ...given });
};

/**
 * A word or two that a translator could misread, with what they mean here.
 * @type {(context: string, text: string, given?: Arguments) => string}
 */
export const pgettext = (context, text, given = {}) =>
	filled(catalogue.sentences[`${context}\x04${text}`]?.[0] ?? text, given);

/** Whole sentences, one after another. @param {string[]} sentences */
export const paragraph = (...sentences) =>
	sentences.reduce(
		(first, second) => pgettext("two sentences", "{first} {second}", { first, second }).trim(),
		"",
	);

/** "a, b and c". @param {string[]} items */
export const listing = (items) =>
	new Intl.ListFormat(language() === "en" ? "en-GB" : language()).format(items);

/** "a, b, c". @param {string[]} items */
export const commas = (items) => items.join(pgettext("between the items of a list", ", "));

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

import { h } from "../ui/dom.js";

/** Text in which `these` are code. @param {string} text */
export const withCode = (text) =>
	text.split("`").map((part, n) => (n % 2 ? h("code", part) : part));

// Building elements. Text only ever becomes a text node, so a name is never markup.

import { guard } from "./guard.js";

/**
 * @typedef {Node | string | number | false | null | undefined | Child[]} Child
 * @typedef {string | number | boolean | null | undefined | ((event: Event) => unknown)} Value
 * @typedef {Record<string, Value>} Attributes With listeners as "onclick", and CSS's "--names".
 */

/**
 * @template {string} S
 * @typedef {S extends `${infer Tag}.${string}` ? Tag : S} TagOf
 */

/** @param {Attributes | Child} item @returns {item is Attributes} */
const isAttributes = (item) => item?.constructor === Object;

/**
 * @param {HTMLElement | SVGElement} element
 * @param {string[]} classes
 * @param {Attributes | Child} first
 * @param {Child[]} children
 */
function build(element, classes, first, children) {
	if (classes.length) element.classList.add(...classes);
	if (!isAttributes(first)) return fill(element, first, children);
	for (const [key, value] of Object.entries(first)) {
		if (value == null) continue;
		if (typeof value === "function") element.addEventListener(key.slice(2), value);
		else if (key.startsWith("--")) element.style.setProperty(key, `${value}`);
		else if (key === "class") element.classList.add(...`${value}`.split(" ").filter(Boolean));
		else if (typeof value !== "boolean" || key.startsWith("aria-")) {
			element.setAttribute(key, `${value}`);
		} else element.toggleAttribute(key, value);
	}
	return fill(element, children);
}

/**
 * An HTML element: h("p.note", {attributes}?, ...children).
 * @template {string} S
 * @param {S} selector
 * @param {Attributes | Child} [first]
 * @param {Child[]} children
 */
export function h(selector, first, ...children) {
	const [tag, ...classes] = selector.split(".");
	const element = build(document.createElement(tag), classes, first, children);
	return /** @type {HTMLElementTagNameMap[TagOf<S> & keyof HTMLElementTagNameMap]} */ (element);
}

/**
 * An SVG element, as `h`.
 * @type {(selector: string, first?: Attributes | Child, ...children: Child[]) => SVGElement}
 */
export const s = (selector, first, ...children) => {
	const [tag, ...classes] = selector.split(".");
	const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
	build(element, classes, first, children);
	return element;
};

/** @type {(child: Child) => (Node | string)[]} */
const nodes = (child) => {
	if (Array.isArray(child)) return child.flatMap(nodes);
	return typeof child === "number" ? [`${child}`] : child ? [child] : [];
};

/** The first element that matches. @type {(selector: string, within?: ParentNode) => HTMLElement | null} */
export const find = (selector, within = document) => within.querySelector(selector);

/**
 * Replace an element's children. Focus stays on the control with the same `data-key`.
 * @template {Element} E
 * @param {E} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
	const focused = element.contains(document.activeElement) ? document.activeElement : null;
	element.replaceChildren(...nodes(children));
	if (focused && focused !== document.activeElement) {
		const again = find(
			`[data-key="${CSS.escape(`${focused.getAttribute("data-key")}`)}"]`,
			element,
		);
		(again ?? find("button", element) ?? find("h1"))?.focus();
	}
	return element;
}

/** @type {WeakMap<Element, string>} */
const drawnFor = new WeakMap();

/**
 * As `fill`, but only if `state` has changed, so that no button vanishes under a finger.
 * What it redraws is guarded.
 * @param {Element} element
 * @param {unknown} state
 * @param {Child[]} children
 */
export function refill(element, state, ...children) {
	const key = JSON.stringify(state);
	if (key === drawnFor.get(element)) return false;
	drawnFor.set(element, key);
	guard(element);
	fill(element, children);
	return true;
}

/**
 * A sentence with elements in the places that were left open: weave(_("{name} won"), { name: tag }).
 * @type {(text: string, parts: Record<string, Child>) => Child[]}
 */
export const weave = (text, parts) =>
	text.split(/\{(\w+)\}/).map((piece, n) => (n % 2 ? parts[piece] : piece));

/** A list of sentences. @param {string[]} lines */
export function bullets(lines, tag = "ul") {
	const items = lines.map((line) => h("li", line));
	return h(`${tag}.lines`, items);
}

/** @param {string} name */
export const icon = (name) =>
	s("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, s("use", { href: `#i-${name}` }));

// Buttons, forms and dialogs.

/** @import { Attributes, Child } from "./dom.js" */
import { failure } from "../net/failure.js";
import { h, icon } from "./dom.js";
import { toast } from "./notices.js";

/** Milliseconds without a tap, after which a child has stopped tapping. */
export const QUIET = 1300;

/**
 * Wrap an action so that it runs once at a time, and its failure is shown.
 * @param {() => unknown} action
 */
export function attempt(action) {
	let running = false;
	return async () => {
		if (running) return;
		running = true;
		try {
			await action();
		} catch (error) {
			toast(failure(error).message);
		} finally {
			running = false;
		}
	};
}

/**
 * A button with an icon, if one is named. The class `round` hides the label from sight.
 * @param {string} classes
 * @param {string} name
 * @param {string} label
 * @param {() => unknown} action
 * @param {Attributes} more
 */
export function button(classes, name, label, action, more = {}) {
	const round = classes.includes("round");
	const attributes = { type: "button", class: classes, title: round ? label : null, ...more };
	const parts = [name && icon(name), h(round ? "span.unseen" : "span", label)];
	return h("button.button", { ...attributes, onclick: attempt(action) }, parts);
}

/**
 * A form that runs `action` instead of leaving the page.
 * @param {string} classes
 * @param {() => unknown} action
 * @param {Child[]} children
 */
export function form(classes, action, ...children) {
	const element = h("form", { class: classes, onsubmit: attempt(action) }, children);
	element.addEventListener("submit", (event) => event.preventDefault());
	return element;
}

/** @param {string} label */
export const submit = (label) => h("button.button.go.big", icon("play"), label);

/** @type {(label: string, input: HTMLElement) => HTMLElement} */
export const field = (label, input) => h("label.field", h("span", label), input);

/** @type {(value: string, more?: Attributes) => HTMLInputElement} */
export const nameInput = (value, more) =>
	h("input", { type: "text", value, maxlength: 30, required: true, autocomplete: "off", ...more });

/**
 * Open a dialog. Escape, its cross and a tap outside all close it.
 * @param {string} title
 * @param {Child[]} children
 * @returns {HTMLDialogElement}
 */
export function dialog(title, ...children) {
	const box = h("dialog", { "aria-label": title });
	const close = button("round", "close", "Close", () => box.close());
	box.append(h("div.sheet", h("div.sheet-top", h("h2", title), close), children));
	box.addEventListener("close", () => box.remove());
	box.addEventListener("click", (event) => event.target === box && box.close());
	document.body.append(box);
	box.showModal();
	return box;
}

// Buttons, forms and dialogs.

/** @import { Attributes, Child } from "./dom.js" */
import { failure } from "../net/failure.js";
import { picture } from "./art.js";
import { find, h, icon } from "./dom.js";
import { guard, refuse } from "./guard.js";
import { _ } from "./language.js";
import { wait } from "./motion.js";
import { placeNotices, showOffline, toast } from "./notices.js";

/**
 * Wrap an action so that it runs once at a time, its control looks busy, and its failure is shown.
 * @param {() => unknown} action
 * @returns {(event?: Event) => Promise<void>}
 */
export function attempt(action) {
	let running = false;
	return async (event) => {
		const control = event?.currentTarget instanceof Element ? event.currentTarget : null;
		if (running) return refuse(control);
		running = true;
		control?.classList.add("busy");
		try {
			await action();
		} catch (error) {
			toast(failure(error).message);
		} finally {
			running = false;
			control?.classList.remove("busy");
		}
	};
}

/**
 * Fetch and draw something, trying again for as long as the server is out of reach.
 * @param {AbortSignal} signal
 * @param {() => Promise<void>} action
 */
export async function persist(signal, action) {
	for (let pause = 1000; !signal.aborted; pause = Math.min(2 * pause, 8000)) {
		const failed = await action().catch(failure);
		if (signal.aborted) return;
		showOffline(failed?.status === 0);
		if (!failed) return;
		if (failed.status) toast(failed.message);
		if (failed.status && failed.status < 500) return;
		await wait(pause);
	}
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

/** @type {(classes: string, art: string, label: Child, onclick: (event: Event) => unknown) => HTMLElement} */
export const pictureButton = (classes, art, label, onclick) =>
	h("button.button", { type: "button", class: classes, onclick }, picture(art), label);

/**
 * A form that runs `action` instead of leaving the page. Changing it takes a refusal away.
 * @param {string} classes
 * @param {() => unknown} action
 * @param {Child[]} children
 */
export function form(classes, action, ...children) {
	const element = h("form", { class: classes, onsubmit: attempt(action) }, children);
	element.addEventListener("submit", (event) => event.preventDefault());
	element.addEventListener("input", () => toast(""));
	return element;
}

/** @param {string} label */
export const submit = (label) => h("button.button.go.big", icon("play"), label);

/** @type {(label: string, input: HTMLElement) => HTMLElement} */
export const field = (label, input) => h("label.field", h("span", label), input);

/** @type {(value: string, more?: Attributes) => HTMLInputElement} */
export const nameInput = (value, more) =>
	h("input", { type: "text", value, maxlength: 30, required: true, autocomplete: "off", ...more });

/** A switch with its label. @param {string} label @param {boolean} checked @param {string} [about] */
export function toggle(label, checked, about) {
	const input = h("input.switch", { type: "checkbox", role: "switch", checked });
	const words = h("span.about", h("b", label), about && h("span.small", about));
	return { input, element: h("label.option.spread", words, input) };
}

/** Whether every field within is valid. The first that is not is pointed out. @param {Element} within */
export const allValid = (within) =>
	[...within.querySelectorAll("input")].every((input) => input.reportValidity());

/**
 * Open a dialog. Escape, its cross and a tap outside all close it.
 * @param {string} title
 * @param {Child[]} children
 * @returns {HTMLDialogElement}
 */
export function dialog(title, ...children) {
	const box = h("dialog", { "aria-label": title });
	const close = button("round", "close", _("Close"), () => dismiss(box));
	box.append(h("div.sheet", h("div.sheet-top", h("h2", title), close), children));
	box.addEventListener("close", () => {
		box.remove();
		placeNotices();
	});
	box.addEventListener("click", (event) => event.target === box && dismiss(box));
	document.body.append(box);
	box.showModal();
	toast("");
	placeNotices();
	guard(box);
	return box;
}

/** Close a dialog at a tap, which uncovers the screen. @param {HTMLDialogElement} box */
export function dismiss(box) {
	box.close();
	guard(find("main"));
}

/**
 * Ask before something that cannot be taken back.
 * @param {string} title
 * @param {Child} text
 * @param {string} yes The label of the button that does it.
 * @param {() => unknown} action
 */
export function confirmFirst(title, text, yes, action) {
	const agree = () => {
		dismiss(box);
		return action();
	};
	const answers = [button("", "", _("No"), () => dismiss(box)), button("go", "", yes, agree)];
	/** @type {HTMLDialogElement} */
	const box = dialog(title, h("p", text), h("div.row", answers));
	return box;
}

/** @type {(name: string, action: () => unknown) => HTMLDialogElement} */
export const confirmRemove = (name, action) =>
	confirmFirst(_("Remove this player?"), h("bdi", name), _("Remove"), action);

/** Copy an element's text, or else leave it marked. @param {Node} text */
export function copy(text) {
	getSelection()?.selectAllChildren(text); // The clipboard's own API needs HTTPS.
	toast(
		document.execCommand("copy") ? _("Copied. Paste it to a friend.") : _("Copy the marked text."),
	);
}

// Showing a screen, going to another, and the bar that every screen has.

/** @import { Child } from "./dom.js" */
import { call } from "../net/transport.js";
import { button } from "./controls.js";
import { find, h, icon } from "./dom.js";
import { guard } from "./guard.js";
import { _ } from "./language.js";
import { languageButton } from "./languages.js";
import { wait } from "./motion.js";
import { placeNotices } from "./notices.js";
import { muted, toggleMute } from "./sound.js";

/**
 * @typedef {object} Screen
 * @property {string} classes
 * @property {string} title
 * @property {Child[]} parts Among them is one h1.
 * @property {HTMLElement} [focus] Otherwise the h1 takes it.
 *
 * @typedef {object} Visit
 * @property {string[]} path The address after "#", split at "/".
 * @property {AbortSignal} signal Aborted when the player goes elsewhere.
 */

/** @param {Screen} screen */
export function show({ classes, title, parts, focus }) {
	for (const open of document.querySelectorAll("dialog")) open.close();
	document.title = title ? `${title} · Pig Pig` : "Pig Pig";
	const main = h("main", { class: classes }, parts);
	find("main")?.replaceWith(main);
	guard(main);
	placeNotices();
	find("h1")?.setAttribute("tabindex", "-1");
	(focus ?? find("h1"))?.focus({ preventScroll: true });
}

/**
 * Go to an address, afresh if the page is there already.
 * @param {string} place
 * @param {boolean} [spent] Whether Back skips the screen being left, as a form that has done its job.
 */
export function go(place, spent) {
	if (location.hash === `#${place}`) dispatchEvent(new Event("hashchange"));
	else if (spent) location.replace(`#${place}`);
	else location.hash = place;
}

/**
 * A module that is loaded when it is first wanted. A browser remembers that one failed to arrive,
 * so the page is then loaded again, once the server answers.
 * @type {<Module>(load: () => Promise<Module>, signal: AbortSignal) => Promise<Module>}
 */
export const fetched = (load, signal) =>
	load().catch(async (error) => {
		if (!(error instanceof TypeError)) throw error;
		await call("GET page/catalogue");
		await wait(500);
		if (!signal.aborted) location.reload();
		return new Promise(() => {});
	});

export function muteButton() {
	const control = button("round mute", "sound", _("Mute"), toggleMute, { "aria-pressed": muted() });
	control.prepend(icon("muted"));
	return control;
}

/**
 * A screen that is one card under a picture.
 * @param {string} title
 * @param {SVGElement} art
 * @param {HTMLElement} card
 * @returns {Screen}
 */
export function cardScreen(title, art, card) {
	const parts = [bar(title, languageButton()), h("div.panels", h("div.greeter", art), card)];
	return { classes: "scrolling menu", title, parts };
}

/** The bar at the top. A plain title is the h1. @type {(title: Child, ...extras: Child[]) => HTMLElement} */
export const bar = (title, ...extras) =>
	h("div.bar", [
		button("round", "home", _("Home"), () => go("")),
		h("div.bar-title", typeof title === "string" ? h("h1", title) : title),
		extras,
		muteButton(),
	]);

// Messages that stand outside any one screen.

import { fill, find, h, icon } from "./dom.js";
import { _ } from "./language.js";

const offline = h("div", { role: "status" });
const toasts = h("div", { role: "alert" });
const notices = h("div.notices", offline, toasts);
const log = h("div.unseen", { id: "said", role: "log" });
document.body.append(log);

/** Put the notices in the dialog or screen on top, whose styles keep them off its controls. */
export function placeNotices() {
	(find("dialog[open] .sheet") ?? find("main"))?.append(notices);
}

/** Tell a screen reader what the others can see. @param {string} text */
export function announce(text) {
	log.append(h("p", text));
	while (log.children.length > 60) log.firstChild?.remove();
}

/** Empty a screen reader's log, and the names in it. */
export const forgetAnnounced = () => log.replaceChildren();

let toastTimer = 0;

/**
 * Show a short message, or with none take it away.
 * @param {string} text
 * @param {HTMLElement} [undo] A button, for screens that scroll: elsewhere a toast takes no tap.
 */
export function toast(text, undo) {
	fill(toasts, text && h("p.notice", h("span", text), undo));
	clearTimeout(toastTimer);
	toastTimer = setTimeout(() => fill(toasts), undo ? 12_000 : 6000);
}

/** @param {boolean} is */
export function showOffline(is) {
	if (is === Boolean(offline.firstChild)) return;
	fill(offline, is && h("p.notice", icon("offline"), _("Offline. Trying to get back…")));
}

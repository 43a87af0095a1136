// Messages that stand outside any one screen.

import { fill, h, icon } from "./dom.js";

const offline = h("div", { id: "offline", role: "status" });
const toasts = h("div", { id: "toast", role: "alert" });
const log = h("div.unseen", { id: "said", role: "log" });
document.body.append(offline, toasts, log);

/** Tell a screen reader. @param {string} text */
export function announce(text) {
	log.append(h("p", text));
	while (log.children.length > 60) log.firstChild?.remove();
}

let toastTimer = 0;

/** Show a short message, or with none take it away. @param {string} text */
export function toast(text) {
	fill(toasts, text && h("p.notice", text));
	clearTimeout(toastTimer);
	toastTimer = setTimeout(() => fill(toasts), 6000);
}

/** @param {boolean} is */
export function showOffline(is) {
	if (is === Boolean(offline.firstChild)) return;
	fill(offline, is && h("p.notice", icon("offline"), "Offline. Trying to get back…"));
}

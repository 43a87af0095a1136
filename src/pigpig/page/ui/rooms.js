// The links that lead to shared rooms, in an app that may have no server, or be out of its reach.

import { failure } from "../net/failure.js";
import { call } from "../net/transport.js";
import { hasRooms, inApp } from "../net/where.js";
import { fill, h, weave } from "./dom.js";
import { _ } from "./language.js";
import { wait } from "./motion.js";

const AGAIN = 3000; // Milliseconds between tries.

/**
 * The links, if there is a server. While it is out of reach they say so, and take no tap.
 * @param {HTMLElement[]} links
 * @param {AbortSignal} signal
 */
export function roomLinks(links, signal) {
	if (inApp && hasRooms) watch(links, signal);
	return hasRooms ? links : [];
}

/** Where there is no server, the one line that says so. */
export function howToGetRooms() {
	const said = _("For rooms, with a phone each, a computer must run {command}");
	const command = h("code", "pigpig serve");
	return !hasRooms && h("p.card.small", weave(said, { command }));
}

/** @param {HTMLElement[]} links @param {AbortSignal} signal */
async function watch(links, signal) {
	const badges = links.map((link) => link.appendChild(h("span.badge")));
	let reached = navigator.onLine;
	const draw = () => {
		for (const link of links) link.ariaDisabled = reached ? null : "true";
		for (const badge of badges) fill(badge, !reached && _("No network"));
	};
	for (const link of links) link.onclick = () => reached;
	draw();
	while (!signal.aborted) {
		const failed = await call("GET healthz", { patience: AGAIN }).then(() => {}, failure);
		reached = failed?.status !== 0;
		draw();
		await wait(reached ? 10 * AGAIN : AGAIN);
	}
}

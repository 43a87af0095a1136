// The dice's fingerprints as this browser first saw them, to hold each game's record to.

import { recall, remember } from "./memory.js";

const KEPT = 500;

/** @param {string} id */
export const seenFingerprint = (id) => recall("fingerprints")?.find(([game]) => game === id)?.[1];

/** Games that have come from a backup may have other dice now. @param {string[]} ids */
export function forgetFingerprints(ids) {
	const kept = (recall("fingerprints") ?? []).filter(([game]) => !ids.includes(game));
	remember("fingerprints", kept);
}

/** The first that is seen of a game stands. @param {string} id @param {string} fingerprint */
export function noteFingerprint(id, fingerprint) {
	if (seenFingerprint(id)) return;
	remember("fingerprints", [
		[id, fingerprint],
		...(recall("fingerprints") ?? []).slice(0, KEPT - 1),
	]);
}

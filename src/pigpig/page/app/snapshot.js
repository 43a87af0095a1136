// A copy of Python's memory with the game's modules loaded, from which it starts sooner. It is made
// on the device, holds no game, and is only a shortcut: no fault in keeping it is an error.

const BUILT = new URL("../../python/built.js", import.meta.url).href;
const CACHE = `pigpig's snapshot for ${BUILT}`;
const SPARE_BYTES = 300e6; // With less room than this, the games have the first claim.

/** A snapshot suits only the Python that it was made from, in the browser that made it. */
const key = async () =>
	`${BUILT}?${(await import(BUILT)).python}&${encodeURIComponent(navigator.userAgent)}`;

const kept = async () => caches.match(await key(), { cacheName: CACHE });

export const readSnapshot = () =>
	kept()
		.then((response) => response?.arrayBuffer())
		.catch(() => {});

export const dropSnapshot = () => caches.delete(CACHE).catch(() => {});

export async function wantsSnapshot() {
	// A browser that does not tell its room, such as Safari 16, is taken to have enough.
	const { quota = Infinity, usage = 0 } = (await navigator.storage?.estimate?.()) ?? {};
	return quota - usage > SPARE_BYTES && !(await kept());
}

/** @param {BodyInit} snapshot */
export async function keepSnapshot(snapshot) {
	await dropSnapshot();
	await (await caches.open(CACHE)).put(await key(), new Response(snapshot));
}

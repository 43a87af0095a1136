// Keeps one whole version of the app on the device. The build writes `BUILD` above this line.

/** @typedef {Record<string, string>} Files Each file's path, and the hash of its content. */

// `first` is all that a game needs.
const { version, first, rest } = BUILD;

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const FILES = { ...first, ...rest };
const PREFIX = `pigpig ${scope} `; // Other sites may share this origin.
const CACHE = PREFIX + version;

/** The hash is part of the key, so a file that no version has changed is fetched once. The page
 * changes with each, though a server leaves its hash as built. @param {string} path */
const keyOf = (path) =>
	`${scope}${path}?${encodeURIComponent(path === "index.html" ? version : FILES[path])}`;

/** Fetch a file. It fails if the host has another version of it, or only a part.
 * @param {string} path */
async function download(path) {
	if (path === "index.html") return downloadPage();
	const response = await fetch(scope + path, { integrity: FILES[path], cache: "no-cache" });
	if (!response.ok) throw new Error(`${path} did not arrive.`);
	return response;
}

/** Hosts differ in which address gives the page, and some add to it, so it is known by its version. */
async function downloadPage() {
	for (const address of [scope, `${scope}index.html`]) {
		const response = await fetch(address, { cache: "no-cache" });
		const text = response.ok && !response.redirected ? await response.clone().text() : "";
		if (text.includes(version)) return response;
	}
	throw new Error(`The page is not of version ${version}.`);
}

/** @param {Files} files */
async function keep(files) {
	const cache = await caches.open(CACHE);
	const keepOne = async (/** @type {string} */ path) => {
		const key = keyOf(path);
		if (await cache.match(key)) return;
		await cache.put(key, (await caches.match(key)) ?? (await download(path)));
	};
	await Promise.all(Object.keys(files).map(keepOne));
}

/** @param {string} path */
async function serve(path) {
	const kept = await caches.match(keyOf(path), { cacheName: CACHE }).catch(() => undefined);
	if (kept) return kept;
	// If the browser has cleared the cache, a newer version is better than none.
	const response = await download(path).catch((error) => {
		if (path in rest) throw error;
	});
	if (!response) return fetch(scope + path);
	const copy = response.clone();
	caches
		.open(CACHE)
		.then((cache) => cache.put(keyOf(path), copy))
		.catch(() => {});
	return response;
}

/** Caches are listed oldest first, and a newer one may be filling. */
async function dropOlder() {
	const names = (await caches.keys()).filter((name) => name.startsWith(PREFIX));
	await Promise.all(
		names.slice(0, Math.max(0, names.indexOf(CACHE))).map((name) => caches.delete(name)),
	);
}

/** Another tab may be in a game, and would go on to load this version's files into the old. */
async function takeOverIfAlone() {
	const tabs = await worker.clients.matchAll({ includeUncontrolled: true });
	if (tabs.filter(({ url }) => url.startsWith(scope)).length <= 1) await worker.skipWaiting();
}

// Unless every file arrives, the browser throws this worker away and the old one stays.
worker.addEventListener("install", (event) => {
	event.waitUntil(keep(worker.registration.active ? FILES : first));
});

worker.addEventListener("activate", (event) => {
	event.waitUntil(Promise.all([dropOlder(), worker.clients.claim()]));
});

worker.addEventListener("message", (event) => {
	if (event.data === "take over") event.waitUntil(takeOverIfAlone());
	if (event.data === "fetch the rest") event.waitUntil(keep(rest).catch(() => {}));
});

worker.addEventListener("fetch", (event) => {
	const { url, method } = event.request;
	const path = url.slice(scope.length).replace(/[?#].*/, "") || "index.html";
	if (method === "GET" && url.startsWith(scope) && Object.hasOwn(FILES, path)) {
		event.respondWith(serve(path));
	}
});

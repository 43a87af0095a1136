// Keeping the app on the device: installs the service worker, and takes up a new version between
// games.

import { seats } from "../device/seats.js";
import { atRooms } from "../net/where.js";
import { find } from "../ui/dom.js";
import { _, language } from "../ui/language.js";
import { wait } from "../ui/motion.js";
import { toast } from "../ui/notices.js";
import { state } from "./python.js";
import { wantsSnapshot } from "./snapshot.js";

// In milliseconds.
const CHECK_EVERY = 3_600_000; // An installed app may stay open for weeks.
const GIVE_UP_ON_PYTHON = 15_000; // The new version may be what mends it.
const SCREEN_LOADS = 300;

/** Whether reloading now would interrupt nothing and lose nothing. */
const atRest = () => !location.hash && !find("dialog[open]") && state.storing;

async function pythonReady() {
	while (!state.ready) {
		await new Promise((changed) => state.addEventListener("change", changed, { once: true }));
	}
}

/**
 * Let a waiting version take over, once the page has its files. If a file is fetched during the
 * change, Chromium puts the change off, and it would come in the middle of a game.
 * @param {ServiceWorkerRegistration} registration
 */
async function takeUpWaiting(registration) {
	await Promise.race([pythonReady(), wait(GIVE_UP_ON_PYTHON)]);
	await wait(SCREEN_LOADS);
	if (atRest()) registration.waiting?.postMessage("take over");
}

async function quickenNextLaunch() {
	await Promise.all([navigator.serviceWorker.ready, pythonReady()]);
	if (!(await wantsSnapshot())) return;
	new Worker(new URL("./make-snapshot.js", import.meta.url), { type: "module" });
}

/** Only the front page has room for this, and a child may have tapped Play already. */
async function sayKept() {
	// The service worker keeps what passes through it. Other languages come after the first game.
	const own = language() === "en" ? [] : ["json", "python.json"];
	await Promise.all(own.map((kind) => fetch(`static/languages/${language()}.${kind}`)));
	while (location.hash) {
		await new Promise((moved) => addEventListener("hashchange", moved, { once: true }));
	}
	toast(_("Pig Pig now works with no network."));
}

async function keep() {
	const { serviceWorker } = navigator;
	let installed = Boolean(serviceWorker.controller);
	serviceWorker.addEventListener("controllerchange", () => {
		if (installed) location.reload();
		else sayKept().catch(console.warn);
		installed = true;
	});
	serviceWorker.onmessage = ({ data }) => data === "retired" && location.reload();
	// A first visit leaves the network to Python, and then finds its files in the browser's cache.
	if (!installed && !(atRooms() && (await caches.keys()).length)) await pythonReady();
	const registration = await serviceWorker.register("service-worker.js");

	const takeUp = () => atRest() && registration.waiting && takeUpWaiting(registration);
	const watch = () => registration.installing?.addEventListener("statechange", takeUp);
	registration.addEventListener("updatefound", watch);
	addEventListener("hashchange", takeUp);
	watch();
	takeUp();

	let checked = Date.now();
	const check = () => {
		checked = Date.now();
		// A first download that was cut short leaves no registration to update.
		if (registration.active) registration.update().catch(() => {});
		else serviceWorker.register("service-worker.js").catch(() => {});
	};
	addEventListener("online", check);
	addEventListener("outdated", check);
	document.addEventListener("visibilitychange", () => {
		if (!document.hidden && Date.now() - checked > CHECK_EVERY) check();
	});
}

const fetchTheRest = async () =>
	(await navigator.serviceWorker?.ready)?.active?.postMessage("fetch the rest");

/** Once there is a result worth keeping. Firefox puts the question to the player. */
function afterGame() {
	navigator.storage?.persist?.().catch(() => {});
	fetchTheRest();
}

/** A game in a room counts too, and an earlier fetch may have been cut short. */
const afterAnyGame = () => !location.hash && seats().some(({ over }) => over) && fetchTheRest();

state.addEventListener("over", afterGame, { once: true });
addEventListener("hashchange", afterAnyGame);
afterAnyGame();
// There is no service worker over plain HTTP, nor where storage is forbidden. Play goes on.
keep().then(quickenNextLaunch).catch(console.warn);

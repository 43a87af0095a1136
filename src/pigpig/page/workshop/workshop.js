// The workshop: #workshop, #workshop/play and #workshop/watch/LEVEL. An address never carries code.

/** @import { Bench } from "./bench.js" */
/** @import { Screen, Visit } from "../ui/screen.js" */
import { catalogue } from "../net/catalogue.js";
import { inApp } from "../net/where.js";
import { character } from "../ui/art.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { cardScreen, show } from "../ui/screen.js";
import { loadStyle } from "../ui/style.js";
import { match } from "./match.js";
import { course, endWorkers, Unavailable } from "./pythons.js";

/** Kept from visit to visit, with its results and what can be undone. @type {Bench | undefined} */
let bench;

/** @type {(...parts: import("../ui/dom.js").Child[]) => Screen} */
const notice = (...parts) =>
	cardScreen("Build a monster", character("robot"), h("div.card", parts));

addEventListener("hashchange", () => location.hash.split("/")[0] === "#workshop" || endWorkers());

/** @param {Visit} visit @returns {Promise<Screen | undefined>} */
export async function open({ path: [, mode, which], signal }) {
	if (!inApp) return notice(h("p", "The workshop is in the Pig Pig app, which ./build-app makes."));
	if (!bench) show(notice(h("p", { role: "status" }, "Starting Python…")));
	try {
		const [known, { Bench }] = await Promise.all([
			course(),
			import("./bench.js"),
			bench ?? loadStyle("workshop"),
		]);
		if (!bench) keepOnDevice();
		bench ??= new Bench(known);
		const level = known.monsters.find((each) => `${each.level}` === which)?.level;
		if (signal.aborted) return;
		if (mode !== "play" && !(mode === "watch" && level)) return bench.screen(signal);
		playGame(bench, mode === "watch" ? (level ?? null) : null, signal);
	} catch (error) {
		if (!(error instanceof Unavailable || error instanceof TypeError)) throw error;
		// A browser remembers that a module failed to arrive until the page is loaded again.
		const again = button("go", "again", "Try again", () => location.reload());
		return notice(h("p", "Python did not start. The first time, it needs the network."), again);
	}
}

/** A class comes straight here, but the app keeps itself only once its own Python has answered. */
async function keepOnDevice() {
	await catalogue().catch(() => {});
	(await navigator.serviceWorker?.ready)?.active?.postMessage("fetch the rest");
}

/** @param {Bench} bench @param {number | null} level @param {AbortSignal} signal */
async function playGame(bench, level, signal) {
	try {
		const fault = await match(bench.code, level, signal);
		if (!fault || signal.aborted) return;
		bench.blame(fault);
	} catch (error) {
		bench.lost(error);
	}
	location.replace("#workshop");
}

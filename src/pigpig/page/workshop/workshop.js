// The workshop: #workshop, #workshop/play and #workshop/watch/LEVEL. An address never carries code.

/** @import { Bench } from "./bench.js" */
/** @import { Screen, Visit } from "../ui/screen.js" */
import { loadPlayers } from "../device/players.js";
import { inApp } from "../net/where.js";
import { character } from "../ui/art.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { cardScreen, show } from "../ui/screen.js";
import { loadStyle } from "../ui/style.js";
import { match } from "./match.js";
import { course, endWorkers, Unavailable } from "./pythons.js";

/** Each player's, kept between visits with its results and its undo. @type {Map<string, Bench>} */
const benches = new Map();

/** @type {(...parts: import("../ui/dom.js").Child[]) => Screen} */
const notice = (...parts) =>
	cardScreen("Build a monster", character("robot"), h("div.card", parts));

addEventListener("hashchange", () => location.hash.split("/")[0] === "#workshop" || endWorkers());

/** @param {Visit} visit @returns {Promise<Screen | undefined>} */
export async function open({ path: [, mode, which], signal }) {
	if (!inApp) return notice(h("p", "The workshop is in the Pig Pig app, which ./build-app makes."));
	if (!benches.size) show(notice(h("p", { role: "status" }, "Starting Python…")));
	try {
		const [known, { name }, { Bench }] = await Promise.all([
			course(),
			loadPlayers(),
			import("./bench.js"),
			benches.size || loadStyle("workshop"),
		]);
		if (!benches.size) keepOnDevice();
		const bench = benches.get(name) ?? new Bench(known, name);
		benches.set(name, bench);
		await bench.recall();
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

/** A class comes straight here, with no finished game to make the app fetch the rest. */
async function keepOnDevice() {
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

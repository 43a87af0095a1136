// Chooses the screen from the address, and binds the keys.

/** @import { Screen, Visit } from "./ui/screen.js" */
import { recall } from "./device/memory.js";
import { failure } from "./net/failure.js";
import { atRooms, hasRooms, inApp } from "./net/where.js";
import * as home from "./screens/home.js";
import * as room from "./screens/room.js";
import { character, loadDrawings } from "./ui/art.js";
import { find, h } from "./ui/dom.js";
import { _, languageReady } from "./ui/language.js";
import { wait } from "./ui/motion.js";
import { placeNotices, showOffline, toast } from "./ui/notices.js";
import { readThousands } from "./ui/numbers.js";
import { cardScreen, fetched, show } from "./ui/screen.js";

/**
 * A screen's module. `open` returns the screen to show, or nothing if it shows its own.
 * @typedef {{open(visit: Visit): Screen | undefined | Promise<Screen | undefined>}} ScreenModule
 */

/**
 * The screens by their address after "#". Each is loaded when it is first wanted.
 * @type {Record<string, () => Promise<ScreenModule>>}
 */
const SCREENS = {
	players: () => import("./screens/players.js"),
	backup: () => import("./screens/backup.js"),
	games: () => import("./screens/games.js"),
	result: () => import("./screens/finished.js"),
	monsters: () => import("./screens/monsters.js"),
	adventure: () => import("./screens/adventure.js"),
	daily: () => import("./screens/daily.js"),
	puzzles: () => import("./screens/puzzles.js"),
	friends: () => import("./screens/friends.js"),
	things: () => import("./screens/things.js"),
	wardrobe: () => import("./screens/wardrobe.js"),
	die: () => import("./screens/die.js"),
	progress: () => import("./screens/progress.js"),
	pass: () => import("./screens/pass.js"),
	host: () => import("./screens/host.js"),
	together: () => import("./together/start.js"),
	join: () => import("./screens/join.js"),
	workshop: () => import("./workshop/workshop.js"),
};
const ROOM_CODE = /^([a-z]{4}|[0-9a-f]{24})$/i;

/** The control that each key presses, beside a pad's digits. @type {Record<string, string | undefined>} */
const KEYS = { r: ".roll", h: ".hold", u: ".undo", i: ".hint", m: ".mute", "?": ".help" };

/** @type {(visit: Visit) => Promise<ScreenModule>} */
const moduleFor = async ({ path: [place], signal }) => {
	if (!hasRooms && atRooms()) return fetched(SCREENS.friends, signal);
	if (Object.hasOwn(SCREENS, place)) return fetched(SCREENS[place], signal);
	return ROOM_CODE.test(place) ? room : home;
};

let visiting = new AbortController();

async function route() {
	visiting.abort();
	visiting = new AbortController();
	const visit = { path: location.hash.slice(1).split("/"), signal: visiting.signal };
	toast("");
	while (!visit.signal.aborted) {
		try {
			const module = await moduleFor(visit);
			const screen = !visit.signal.aborted && (await module.open(visit));
			if (visit.signal.aborted) return;
			if (screen) show(screen);
			return showOffline(false);
		} catch (error) {
			const { status, message } = failure(error);
			if (visit.signal.aborted) return;
			showOffline(!status);
			if (status)
				return show(cardScreen(_("Oh no!"), character("pig", 0, "worried"), h("p.card", message)));
			await wait(1500);
		}
	}
}

addEventListener("keydown", (event) => {
	const typing = event.target instanceof HTMLInputElement || find("dialog[open]");
	if (typing || event.ctrlKey || event.metaKey || event.altKey) return;
	const face = /^[1-9]$/.test(event.key) && `.pad > :nth-child(${event.key})`;
	const selector = face || KEYS[event.key.toLowerCase()];
	const control = selector && find(selector);
	// A key held down must not roll on into the next player's turn.
	if (event.repeat && (control || event.key === "Enter")) event.preventDefault();
	else if (control && !control.hidden) control.click();
});

await Promise.all([languageReady, ...["characters", "things"].map(loadDrawings)]);
placeNotices();
addEventListener("hashchange", route);
addEventListener("input", readThousands, { capture: true });
route();
if (!inApp && recall("moved") && recall("moved") !== "back, and told") import("./app/left.js");

// The front page. It is drawn at once from what the browser remembers, and again when the server
// has answered.

/** @import { ListedGame } from "../net/routes.js" */
import { today } from "../device/date.js";
import {
	currentPlayer,
	followPlayers,
	isOwnGame,
	loadPlayers,
	playerNamed,
} from "../device/players.js";
import { hasNewPrize } from "../device/prizes.js";
import { isShared, loadGames, seats } from "../device/seats.js";
import { catalogue } from "../net/catalogue.js";
import { challenge } from "../room/enter.js";
import { character, die, logo, picture } from "../ui/art.js";
import { playerChip } from "../ui/chip.js";
import { button, persist } from "../ui/controls.js";
import { fill, h, refill } from "../ui/dom.js";
import { howToPlay } from "../ui/how.js";
import { hop } from "../ui/motion.js";
import { go, muteButton } from "../ui/screen.js";
import { play } from "../ui/sound.js";
import { countWaiting, tile } from "../ui/tiles.js";

/**
 * A row for playing alone, and two doors to everything else.
 * @param {HTMLElement} streak
 * @param {HTMLElement} badge
 */
const tiles = (streak, badge) =>
	h("nav.tiles", { "aria-label": "Ways to play" }, [
		h("div.row", [
			tile("monsters", "Monsters", "#e6d4ff", character("cobble")),
			tile("daily", "Today", "#fff0b3", picture("calendar"), streak),
			tile("puzzles", "Puzzles", "#cdf1ff", picture("puzzle")),
		]),
		h("div.row", [
			tile("friends", "Friends", "#ffd9e6", picture("friends")),
			tile("things", "My things", "#d5f7c9", picture("chest"), badge),
		]),
	]);

/** @param {number} coat */
function cast(coat) {
	const pig = character("pig", coat, "happy");
	pig.addEventListener("click", () => {
		play("oink");
		hop(pig);
	});
	const monsters = ["hexa", "gobble", "frazzle", "wibble"].map((look) => character(look));
	return [monsters, pig, die(5), die(6)];
}

/** @param {import("../ui/screen.js").Visit} visit */
export function open({ signal }) {
	const [who, hero, start] = [h("div.who"), h("div.hero"), h("div.start")];
	const [streak, badge] = [h("span.day-done"), h("span.badge")];
	/** @type {ListedGame[]} */
	let games = [];
	const draw = () => {
		const { name, pig } = currentPlayer();
		const own = seats().filter((seat) => !seat.left && isOwnGame(seat));
		const going = own.find((seat) => !seat.over)?.code;
		const room = own.find(({ code }) => isShared(code) && code !== going)?.code;
		const daily = playerNamed(name)?.daily;
		const done = daily?.date === today();
		fill(streak, done && [picture("flame"), h("span.unseen", " done, streak "), daily.streak]);
		countWaiting(badge, games);
		if (!badge.firstChild && hasNewPrize()) badge.append("new");
		refill(who, [name, pig], playerChip({ name, pig }, ""));
		refill(hero, pig, cast(pig));
		refill(
			start,
			[name, going, room],
			[
				going
					? button("go huge", "play", "Play on", () => go(going))
					: button("go huge", "play", "Play", () => challenge(name)),
				room && button("slim", "door", `Back to room ${room}`, () => go(room)),
			],
		);
	};
	draw();
	followPlayers(draw, signal);
	document.addEventListener("visibilitychange", draw, { signal }); // It may be another day.
	persist(signal, async () => {
		[{ games }] = await Promise.all([loadGames(), loadPlayers()]);
		draw();
	});
	const help = button("round help", "help", "How to play", async () =>
		howToPlay((await catalogue()).how),
	);
	const parts = [
		h("div.bar", who, help, muteButton()),
		h("h1", logo()),
		hero,
		start,
		tiles(streak, badge),
	];
	return { classes: "home", title: "", parts };
}

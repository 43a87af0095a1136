// The front page. It is drawn at once from what the browser remembers, and again when the server
// has answered.

/** @import { HeldSeat } from "../device/seats.js" */
import {
	currentPlayer,
	followPlayers,
	loadPlayers,
	playerNamed,
	sameName,
} from "../device/players.js";
import { isNews, isShared, loadGames, seats } from "../device/seats.js";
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

/** The ways to play, in rows: alone, then together. Each `place` is a screen's address. */
const TILES = [
	[
		{ place: "monsters", label: "Monsters", art: () => character("cobble"), colour: "#e6d4ff" },
		{ place: "games", label: "Games", art: () => picture("flag"), colour: "#d5f7c9" },
	],
	[
		{ place: "pass", label: "Pass and play", art: () => picture("friends"), colour: "#ffd9e6" },
		{ place: "host", label: "Make a room", art: () => picture("phones"), colour: "#fff0b3" },
		{ place: "join", label: "Join a room", art: () => picture("gate"), colour: "#cdf1ff" },
	],
];

/** @param {Record<string, HTMLElement | undefined>} badges By place. */
function tiles(badges) {
	/** @param {(typeof TILES)[number][number]} tile */
	const link = ({ place, label, art, colour }) =>
		h("a.button.tile", { href: `#${place}`, "--colour": colour }, art(), label, badges[place]);
	const rows = TILES.map((row) => h("div.row", row.map(link)));
	return h("nav.tiles", { "aria-label": "Ways to play" }, rows);
}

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

/**
 * Whether a game is this player's to go on with: theirs, or nobody's in particular.
 * @param {HeldSeat} seat
 * @param {string} name
 */
function isFor({ names = [], level, left }, name) {
	if (left) return false;
	if (level) return sameName(names[0], name);
	return names.some((each) => sameName(each, name)) || !names.some(playerNamed);
}

/** @param {import("../ui/screen.js").Visit} visit */
export function open({ signal }) {
	const [who, hero, start] = [h("div.who"), h("div.hero"), h("div.start")];
	const badge = h("span.badge");
	const draw = () => {
		const { name, pig } = currentPlayer();
		const own = seats().filter((seat) => isFor(seat, name));
		const going = own.find((seat) => !seat.over)?.code;
		const room = own.find(({ code }) => isShared(code) && code !== going)?.code;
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
	persist(signal, async () => {
		const [{ games }] = await Promise.all([loadGames(), loadPlayers()]);
		const waiting = games.filter((game) => game.status !== "over" || isNews(game)).length;
		fill(badge, waiting > 0 && [waiting, h("span.unseen", " waiting")]);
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
		tiles({ games: badge }),
	];
	return { classes: "home", title: "", parts };
}

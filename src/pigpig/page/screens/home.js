// The front page. It is drawn at once from what the browser remembers, and again when the server
// has answered.

/** @import { HeldSeat } from "../device/seats.js" */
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
import { isNews, isShared, loadGames, seats } from "../device/seats.js";
import { catalogue } from "../net/catalogue.js";
import { failure } from "../net/failure.js";
import { challenge } from "../room/enter.js";
import { character, die, logo, picture } from "../ui/art.js";
import { playerChip } from "../ui/chip.js";
import { button, persist } from "../ui/controls.js";
import { fill, h, refill } from "../ui/dom.js";
import { howToPlay } from "../ui/how.js";
import { _, listing, ngettext } from "../ui/language.js";
import { languageButton } from "../ui/languages.js";
import { hop } from "../ui/motion.js";
import { go, muteButton } from "../ui/screen.js";
import { play } from "../ui/sound.js";
import { countWaiting, tile } from "../ui/tiles.js";

const LOOK_AGAIN = 10_000; // Milliseconds between looks at whose turn it is in the rooms.

/**
 * A row for playing alone, and two doors to everything else.
 * @param {HTMLElement} streak
 * @param {HTMLElement} badge
 */
const tiles = (streak, badge) =>
	h("nav.tiles", { "aria-label": _("Ways to play") }, [
		h("div.row", [
			tile("monsters", _("Monsters"), "#e6d4ff", character("cobble")),
			tile("daily", _("Today"), "#fff0b3", picture("calendar"), streak),
			tile("puzzles", _("Puzzles"), "#cdf1ff", picture("puzzle")),
		]),
		h("div.row", [
			tile("friends", _("Friends"), "#ffd9e6", picture("friends")),
			tile("things", _("My things"), "#d5f7c9", picture("chest"), badge),
		]),
	]);

/** Whether people have a game going at this device, as against one player's own. @param {HeldSeat} seat */
const atThisDevice = ({ code, over, level, daily }) => !(isShared(code) || over || level || daily);

/** @param {HeldSeat} seat */
function backTo({ code, names = [] }) {
	const label = names.length > 1 ? listing(names) : _("All together");
	return button("slim", "play", label, () => go(code), {
		"aria-label": _("Back to the game of {names}", { names: label }),
	});
}

/**
 * One button for all of this device's rooms. A finished one is offered if it was the last, or is news.
 * @param {ListedGame[]} games
 * @returns {[label: string, place: string] | undefined}
 */
function toRooms(games) {
	const news = games.filter((game) => game.shared && isNews(game));
	const held = seats().filter(({ code }) => isShared(code));
	const open = held.filter(({ over, left }) => !over && !left);
	const [last] = held;
	const code = open[0]?.code ?? (last?.left ? undefined : last?.code);
	const game = open.length ? games.find((each) => each.code === code) : news[0];
	/** @type {(name: string, value?: string | null) => string} */
	const line = (name, value) => (value ? _("{name}: {value}", { name, value }) : name);
	if (open.length > 1) {
		const count = open.length;
		const rooms = ngettext("{count} room", "{count} rooms", count);
		return [line(rooms, games.find(({ yours }) => yours)?.note), "games"];
	}
	if (!game) return code ? [_("Back to room {code}", { code }), code] : undefined;
	if (!game.code || game.member === null) return [line(_("Room"), game.note), `result/${game.id}`];
	return [line(_("Room {code}", { code: game.code }), game.note), game.code];
}

/** @param {number} coat */
function cast(coat) {
	const pig = character("pig", coat, "happy");
	pig.addEventListener("click", () => {
		play("oink");
		hop(pig);
	});
	const monsters = ["hexa", "gobble", "frazzle", "wibble"].map((look) => character(look));
	return [
		monsters,
		pig,
		die(5),
		die(6),
		h("a.button.sign", { href: "#adventure" }, picture("flag"), _("Adventure")),
	];
}

/** @param {import("../ui/screen.js").Visit} visit */
export function open({ signal }) {
	const [who, hero, start] = [h("div.who"), h("div.hero"), h("div.start")];
	const [streak, badge] = [h("span.day-done"), h("span.badge")];
	/** @type {ListedGame[]} */
	let games = [];
	const draw = () => {
		const { name, pig } = currentPlayer();
		const held = seats().filter(({ left, daily }) => !left && (!daily || daily === today()));
		const going = held.find(
			(seat) => !seat.over && !isShared(seat.code) && isOwnGame({ ...seat, shared: false }),
		)?.code;
		const others = held.filter(({ code }) => code !== going);
		const room = toRooms(games);
		const table = others.find(atThisDevice);
		const daily = playerNamed(name)?.daily;
		const done = daily?.date === today();
		const kept = done && h("span.unseen", " ", _("done, streak {count}", { count: daily.streak }));
		fill(
			streak,
			done && [picture("flame"), kept, h("span", { "aria-hidden": true }, daily.streak)],
		);
		countWaiting(badge, games);
		if (!badge.firstChild && hasNewPrize()) badge.append(_("new"));
		refill(who, [name, pig], playerChip({ name, pig }, ""));
		refill(hero, pig, cast(pig));
		refill(
			start,
			[name, going, room, table],
			[
				going
					? button("go huge", "play", _("Play on"), () => go(going))
					: button("go huge", "play", _("Play"), () => challenge(name)),
				(room || table) &&
					h("div.ways-back", [
						table && backTo(table),
						room && button("slim", "door", room[0], () => go(room[1])),
					]),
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
	const turns = setInterval(async () => {
		if (document.hidden || !games.some(({ shared, status }) => shared && status !== "over")) return;
		({ games } = await loadGames().catch((error) => failure(error) && { games }));
		draw();
	}, LOOK_AGAIN);
	signal.addEventListener("abort", () => clearInterval(turns));
	const help = button("round help", "help", _("How to play"), async () =>
		howToPlay((await catalogue()).how),
	);
	const parts = [
		h("div.bar", who, languageButton(), help, muteButton()),
		h("h1", logo()),
		hero,
		start,
		tiles(streak, badge),
	];
	return { classes: "home", title: "", parts };
}

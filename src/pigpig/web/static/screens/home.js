// The front page.

/** @import { HeldSeat } from "../device/memory.js" */
import { forgetSeat, seats } from "../device/memory.js";
import { catalogue } from "../net/catalogue.js";
import { failure } from "../net/failure.js";
import { call } from "../net/transport.js";
import { challenge } from "../room/enter.js";
import { character, die, logo, picture } from "../ui/art.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { howToPlay } from "../ui/how.js";
import { hop } from "../ui/motion.js";
import { go, muteButton } from "../ui/screen.js";
import { play } from "../ui/sound.js";

/** The room of that seat, if it is still going. @param {HeldSeat | false | undefined} seat */
async function unfinished(seat) {
	if (!seat) return null;
	try {
		const room = await call("GET api/rooms/{code}", { code: seat.code, patience: 1500 });
		return room.status === "over" ? null : room;
	} catch (error) {
		if (failure(error).status === 404) forgetSeat(seat.code);
		return null;
	}
}

/** @type {(place: string, art: SVGElement, label: string) => HTMLElement} */
const tile = (place, art, label) =>
	h("a.button.tile", { href: `#${place}`, class: place }, art, label);

function hero() {
	const pig = character("pig", 0, "happy");
	pig.addEventListener("click", () => {
		play("oink");
		hop(pig);
	});
	const monsters = ["hexa", "gobble", "frazzle", "wibble"].map((look) => character(look));
	return h("div.hero", monsters, pig, die(5), die(6));
}

export async function open() {
	const last = seats().at(0);
	const lastRoom = seats().find(({ code }) => code.length === 4);
	const [going, room] = await Promise.all([
		unfinished(!last?.left && last),
		unfinished((lastRoom?.code !== last?.code || last?.left) && lastRoom),
	]);
	const help = async () => howToPlay((await catalogue()).how);
	const parts = [
		h(
			"div.bar",
			button("round help", "help", "How to play", help),
			h("div.bar-title"),
			muteButton(),
		),
		h("h1", logo()),
		hero(),
		going
			? button("go huge", "play", "Play on", () => go(going.code))
			: button("go huge", "play", "Play", () => challenge()),
		room && button("slim", "door", `Back to room ${room.code}`, () => go(room.code)),
		h("nav.tiles", { "aria-label": "Ways to play" }, [
			tile("monsters", character("cobble"), "Monsters"),
			tile("pass", picture("friends"), "Pass and play"),
			tile("host", picture("phones"), "Make a room"),
			tile("join", picture("gate"), "Join a room"),
		]),
	];
	return { classes: "home", title: "", parts };
}

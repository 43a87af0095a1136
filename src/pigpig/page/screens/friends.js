// The ways to play with other people.

import { picture } from "../ui/art.js";
import { h } from "../ui/dom.js";
import { _ } from "../ui/language.js";
import { howToGetRooms, roomLinks } from "../ui/rooms.js";
import { bar } from "../ui/screen.js";
import { loadStyle } from "../ui/style.js";
import { tile } from "../ui/tiles.js";

await loadStyle("doors");

/** @param {import("../ui/screen.js").Visit} visit */
export function open({ signal }) {
	const rooms = [
		tile("host", _("Make a room"), "#fff0b3", picture("phones")),
		tile("join", _("Join a room"), "#cdf1ff", picture("gate")),
	];
	const tiles = h("nav.doors", { "aria-label": _("Ways to play") }, [
		tile("pass", _("Pass and play"), "#ffd9e6", picture("friends")),
		tile("together", _("All together"), "#d5f7c9", picture("crowd")),
		roomLinks(rooms, signal),
	]);
	return {
		classes: "submenu",
		title: _("Friends"),
		parts: [bar(_("Friends")), tiles, howToGetRooms()],
	};
}

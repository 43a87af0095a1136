// The all-together game's addresses: #together, then /screen, /devices or /party to set one up,
// and /lesson/CLASS, which may end in the number of the rules to show.

/** @import { Class } from "./routes.js" */
import { seats } from "../device/seats.js";
import { ask } from "../device/token.js";
import { picture } from "../ui/art.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { _, moment } from "../ui/language.js";
import { howToGetRooms, roomLinks } from "../ui/rooms.js";
import { bar, go } from "../ui/screen.js";
import { loadStyle } from "../ui/style.js";
import { lesson } from "./lesson.js";
import { setUp } from "./setup.js";

await loadStyle("together");

const ways = () => [
	["screen", _("One screen"), _("Stand to stay in, sit to hold. No devices."), "dice"],
	["devices", _("Everyone on a device"), _("You host on the big screen."), "phones"],
	["party", _("Party"), _("Everyone on a phone, you too, with a timer."), "friends"],
];

/** @param {import("../ui/screen.js").Visit} visit */
export async function open({ path: [, place = "", detail, pool], signal }) {
	const offered = await ask("GET page/classes");
	const known = offered.classes.find(({ id }) => id === detail);
	if (place === "lesson") return lesson(detail ?? "", known, pool, signal);
	if (place === "screen" || place === "devices" || place === "party") {
		return setUp(place, offered, known);
	}
	return menu(offered.classes, signal);
}

/** @param {Class[]} classes @param {AbortSignal} signal */
function menu(classes, signal) {
	const [oneScreen, ...rooms] = ways().map(([place, title, about, art]) =>
		h("a.button.entry.all-way", { href: `#together/${place}` }, [
			picture(art),
			h("span.about", h("b", title), h("span.small", about)),
		]),
	);
	const rows = classes.map(({ id, title, about, touched }) =>
		h("a.button.entry", { href: `#together/lesson/${id}` }, [
			picture("steps"),
			h("span.about", [
				h("b.scores", h("bdi", title)),
				h("span.small", about, " · ", moment(touched)),
			]),
		]),
	);
	/** @param {HTMLElement[]} items */
	const list = (items) =>
		h(
			"ul.entries",
			items.map((link) => h("li", link)),
		);
	const going = seats().find(
		({ code, over }) => !over && classes.some((each) => each.code === code),
	);
	const panels = h("div.panels", [
		going && button("go big", "play", _("Play on"), () => go(going.code)),
		h("p.card", _("One roll counts for everyone, so nobody waits. For up to 100 players.")),
		list([oneScreen, ...roomLinks(rooms, signal)]),
		howToGetRooms(),
		rows.length > 0 && [h("h2", _("Your classes")), list(rows)],
	]);
	return {
		classes: "scrolling list",
		title: _("All together"),
		parts: [bar(_("All together")), panels],
	};
}

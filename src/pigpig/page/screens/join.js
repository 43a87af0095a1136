// Joining a room.

import { remember } from "../device/memory.js";
import { ownName } from "../device/name.js";
import { playerNamed } from "../device/players.js";
import { claim, keepSeat } from "../device/seats.js";
import { browserToken } from "../device/token.js";
import { call } from "../net/transport.js";
import { picture } from "../ui/art.js";
import { button, dialog, field, form, nameInput, submit } from "../ui/controls.js";
import { h, weave } from "../ui/dom.js";
import { _ } from "../ui/language.js";
import { cardScreen, go } from "../ui/screen.js";

/** @param {string} code @param {string} name */
async function join(code, name) {
	const seat = await claim(code, false);
	if (seat) return "rounds" in seat.room ? go(code) : rejoin(seat, name);
	const address = location.hash;
	const body = { name, pig: playerNamed(name)?.pig };
	const token = await browserToken(code);
	const { booked } = await call("POST page/rooms/{code}/join", { code, body, token });
	remember("name", name);
	if (booked === null) keepSeat({ code, claimed: true });
	else remember("booked", { code, id: booked });
	if (address === location.hash) go(code, true);
}

/**
 * A device has one seat in a room, so under another name it must choose.
 * @param {{token: string, id: number, room: import("../net/routes.js").RoomState}} seat
 * @param {string} name
 */
function rejoin({ token, id, room: { code, status, players, page } }, name) {
	const seated = players[page.seats.findIndex((each) => each.id === id)];
	if (seated === name.trim()) return go(code);
	const rename = async () => {
		await call("POST page/rooms/{code}/rename", { code, token, body: { name } });
		remember("name", name);
		go(code);
	};
	dialog(_("You have a seat there"), [
		h("p", weave(_("This device is in that room as {name}."), { name: h("bdi", seated) })),
		status === "waiting" && button("go", "", _("Change to {name}", { name }), rename),
		button("", "", _("Go on as {name}", { name: seated }), () => go(code)),
	]);
}

/** The address is #join, or #join/CODE. @param {import("../ui/screen.js").Visit} visit */
export const open = ({ path: [, code = ""] }) => joinForm(code);

/**
 * @param {string} known A code that came from a link, so that only a name is asked for.
 * @param {string | false} [why] What has happened, for someone who had a seat.
 */
export function joinForm(known, why) {
	const letters = h("input.code-input", {
		type: "text",
		value: known,
		required: true,
		autocomplete: "off",
		autocapitalize: "characters",
		spellcheck: "false",
		pattern: "[A-Za-z]{4}",
		title: _("Four letters"),
	});
	letters.addEventListener("input", () => {
		const typed = letters.value.normalize("NFKC");
		letters.value = typed.replace(/[^a-z]/gi, "").slice(0, 4);
	});
	const name = nameInput(ownName());
	const sit = () => join(letters.value.toUpperCase(), name.value);
	const watch = () => letters.reportValidity() && go(`${letters.value.toUpperCase()}/watch`);
	const card = form("card", sit, [
		why && h("p.notice", { role: "alert" }, why),
		field(_("Room code"), letters),
		field(_("Your name"), name),
		submit(_("Join")),
		button("", "screen", _("Just watch"), watch),
	]);
	return { ...cardScreen(_("Join a room"), picture("gate"), card), focus: known ? name : letters };
}

// Making a room.

import { remember } from "../device/memory.js";
import { ownName } from "../device/name.js";
import { playerNamed } from "../device/players.js";
import { call } from "../net/transport.js";
import { enter } from "../room/enter.js";
import { picture } from "../ui/art.js";
import { field, form, nameInput, submit } from "../ui/controls.js";
import { _ } from "../ui/language.js";
import { cardScreen } from "../ui/screen.js";

export function open() {
	const name = nameInput(ownName());
	const make = async () => {
		const opening = call("POST api/rooms", { body: { name: name.value } });
		await enter(opening, { pig: playerNamed(name.value)?.pig });
		remember("name", name.value);
	};
	const card = form("card", make, field(_("Your name"), name), submit(_("Make the room")));
	return { ...cardScreen(_("Make a room"), picture("phones"), card), focus: name };
}

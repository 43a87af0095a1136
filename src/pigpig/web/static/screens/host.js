// Making a room.

import { recall, remember } from "../device/memory.js";
import { call } from "../net/transport.js";
import { enter } from "../room/enter.js";
import { picture } from "../ui/art.js";
import { field, form, nameInput, submit } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { bar } from "../ui/screen.js";

export function open() {
	const name = nameInput(recall("name") ?? "");
	const make = async () => {
		enter(await call("POST api/rooms", { body: { name: name.value } }));
		remember("name", name.value);
	};
	const parts = [
		bar("Make a room"),
		h("div.greeter", picture("phones")),
		form("card", make, field("Your name", name), submit("Make the room")),
	];
	return { classes: "menu", title: "Make a room", parts, focus: name };
}

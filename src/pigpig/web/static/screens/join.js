// Joining a room.

import { recall, remember, seatAt } from "../device/memory.js";
import { call } from "../net/transport.js";
import { enter } from "../room/enter.js";
import { picture } from "../ui/art.js";
import { button, field, form, nameInput, submit } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { bar, go } from "../ui/screen.js";

export const open = () => joinForm("");

/** With a code, which came from a link, it only asks for a name. @param {string} known */
export function joinForm(known) {
	const letters = h("input.code-input", {
		type: "text",
		value: known,
		required: true,
		autocomplete: "off",
		autocapitalize: "characters",
		spellcheck: "false",
		pattern: "[A-Za-z]{4}",
		title: "Four letters",
	});
	letters.addEventListener("input", () => {
		const typed = letters.value.normalize("NFKC");
		letters.value = typed.replace(/[^a-z]/gi, "").slice(0, 4);
	});
	const name = nameInput(recall("name") ?? "");
	const sit = async () => {
		const code = letters.value.toUpperCase();
		if (seatAt(code)) return go(code);
		const seat = await call("POST api/rooms/{code}/seats", { code, body: { name: name.value } });
		enter({ code, ...seat });
		remember("name", name.value);
	};
	const watch = () => letters.reportValidity() && go(`${letters.value.toUpperCase()}/watch`);
	const parts = [
		bar("Join a room"),
		h("div.greeter", picture("gate")),
		form("card", sit, [
			field("Room code", letters),
			field("Your name", name),
			submit("Join"),
			button("", "screen", "Just watch", watch),
		]),
	];
	return { classes: "menu", title: "Join a room", parts, focus: known ? name : letters };
}

// The ladder.

import { browserToken, challenger, remember } from "../device/memory.js";
import { call } from "../net/transport.js";
import { challenge } from "../room/enter.js";
import { character, stars } from "../ui/art.js";
import { attempt, field, form, nameInput } from "../ui/controls.js";
import { h, icon, refill } from "../ui/dom.js";
import { toast } from "../ui/notices.js";
import { bar } from "../ui/screen.js";

/**
 * @param {import("../net/routes.js").Rung} rung
 * @param {boolean} next
 * @param {() => unknown} pick
 */
function drawRung({ level, name, title, look, unlocked, stars: earned }, next, pick) {
	const attributes = { type: "button", "aria-disabled": !unlocked, onclick: attempt(pick) };
	const control = h(next ? "button.rung.next" : "button.rung", attributes, [
		h("span.portrait", character(look, 0, earned ? "happy" : "calm"), !unlocked && icon("lock")),
		h("span.plate", [
			h("b", h("span.level", level), " ", name),
			h("span.small", title),
			unlocked ? stars(earned) : h("span.unseen", "Locked"),
			next && h("span.arrow", icon("play")),
		]),
	]);
	return h("li", control);
}

export async function open() {
	const trail = h("ol.trail");
	let renamed = Promise.resolve();
	/** @param {string} name */
	const load = async (name) => {
		const ladder = await call("POST page/ladder", { body: { name }, token: browserToken() });
		remember("challenger", name);
		const rungs = ladder.rungs.map((rung) =>
			drawRung(rung, rung.level === ladder.next, () => renamed.then(() => challenge(rung.level))),
		);
		refill(trail, ladder, rungs);
	};
	const input = nameInput(challenger());
	const rename = attempt(async () => {
		const before = challenger();
		await load(input.value);
		toast(`Each name has its own ladder. Type ${before} to get that one back.`);
	});
	input.addEventListener("change", () => {
		renamed = rename();
	});
	await load(challenger());
	const who = form("who", () => {}, character("pig"), field("Your name", input));
	return { classes: "ladder", title: "Monsters", parts: [bar("Monsters"), who, trail] };
}

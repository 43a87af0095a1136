// A room of any kind before its game: the invitation, who has come, and Start.

/** @import { Child } from "../ui/dom.js" */
/** @typedef {import("./room.js").Room<any>} Room */
import { inApp } from "../net/where.js";
import { attempt, button, copy } from "../ui/controls.js";
import { fill, h, icon, refill, s, weave } from "../ui/dom.js";
import { _ } from "../ui/language.js";
import { show } from "../ui/screen.js";
import { play } from "../ui/sound.js";

/** The room's code, link and QR code. @param {Room} room */
export function invitation(room) {
	const square = h("div.qr");
	const rest = h("div.invite-rest");
	const label = _("{name}: {value}", { name: _("Room code"), value: [...room.code].join(" ") });
	const letters = [...room.code].map((letter) => h("span", letter));
	attempt(async () => {
		const { link, screen, reachable, qr } = await room.ask("GET page/rooms/{code}/invitation");
		const text = h("p.link", link);
		const command = h("code", inApp ? "--url https://…" : "pigpig serve --lan");
		const box = {
			viewBox: `0 0 ${qr.size} ${qr.size}`,
			role: "img",
			"aria-label": _("QR code of the link"),
		};
		const watch = { href: screen, target: "_blank" };
		const bigScreen = h("a.button.slim", watch, icon("screen"), _("Big screen"));
		fill(square, s("svg", box, s("path", { d: qr.path })));
		fill(rest, [
			text,
			!reachable && h("p.small", weave(_("For phones, start with {command}"), { command })),
			!room.watching &&
				h(
					"div.row",
					button("slim", "link", _("Copy link"), () => copy(text)),
					bigScreen,
				),
		]);
	})();
	return h(
		"div.card.invite",
		h("p.code", { role: "img", "aria-label": label }, letters),
		square,
		rest,
	);
}

/** Each kind of game extends this with its own panels. */
export class Lobby {
	tally = h("span");
	#launch = h("div.launch", { hidden: true });
	#count = Infinity;

	/** @type {(room: Room, classes: string, top: HTMLElement, ...panels: Child[]) => void} */
	show(room, classes, top, ...panels) {
		const parts = [top, h("div.panels", panels), this.#launch];
		show({ classes: `scrolling ${classes}`, title: _("Room {code}", { code: room.code }), parts });
	}

	/** Show how many have come, with an oink for a newcomer. @param {number} count */
	count(count) {
		if (count > this.#count) play("oink");
		this.#count = count;
		fill(this.tally, _("Players: {count}", { count }));
	}

	/** Offer Start, or else say why not. @param {false | (() => unknown)} start @param {HTMLElement} [why] */
	offer(start, why) {
		const part = start ? button("go big", "play", _("Start"), start, { "data-key": "start" }) : why;
		refill(this.#launch, [Boolean(start), why?.textContent], part);
		this.#launch.hidden = !part;
	}
}

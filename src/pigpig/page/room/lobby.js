// A room before its game: the invitation, the players and the host's choices.

/** @import { LobbyState } from "../net/routes.js" */
/** @import { Room } from "./room.js" */
import { catalogue } from "../net/catalogue.js";
import { character } from "../ui/art.js";
import { attempt, button, confirmFirst } from "../ui/controls.js";
import { fill, h, icon, refill, s } from "../ui/dom.js";
import { announce, toast } from "../ui/notices.js";
import { pickBot, rulesPicker, WORKING_OUT } from "../ui/pickers.js";
import { bar, show } from "../ui/screen.js";
import { play } from "../ui/sound.js";
import { HeadStarts } from "./headstarts.js";

/** The room's code, link and QR code. @param {Pick<Room, "code" | "watching" | "ask">} room */
export function invitation(room) {
	const square = h("div.qr");
	const rest = h("div.invite-rest");
	const label = `Room code ${[...room.code].join(" ")}`;
	const letters = [...room.code].map((letter) => h("span", letter));
	attempt(async () => {
		const { link, reachable, qr } = await room.ask("GET page/rooms/{code}/invitation");
		const text = h("p.link", link);
		const copy = () => {
			getSelection()?.selectAllChildren(text); // The clipboard's own API needs HTTPS.
			toast(document.execCommand("copy") ? "Link copied." : "Copy the marked link.");
		};
		const box = {
			viewBox: `0 0 ${qr.size} ${qr.size}`,
			role: "img",
			"aria-label": "QR code of the link",
		};
		const watch = { href: `#${room.code}/watch`, target: "_blank" };
		const bigScreen = h("a.button.slim", watch, icon("screen"), "Big screen");
		fill(square, s("svg", box, s("path", { d: qr.path })));
		fill(rest, [
			text,
			!reachable && h("p.small", "For phones, start with ", h("code", "pigpig serve --lan")),
			!room.watching && h("div.row", button("slim", "link", "Copy link", copy), bigScreen),
		]);
	})();
	return h(
		"div.card.invite",
		h("p.code", { role: "img", "aria-label": label }, letters),
		square,
		rest,
	);
}

export class Lobby {
	#room;
	#players = h("div.card.crowd");
	#rules = h("div.settings");
	#launch = h("div.launch");
	/** @type {LobbyState | undefined} */
	#now;
	/** The host's. @type {ReturnType<typeof rulesPicker> | undefined} */
	#picker;
	#headStarts = new HeadStarts();
	/** The choices on their way, which go in order. @type {Promise<unknown>} */
	#sending = Promise.resolve();

	/** @param {Room} room @param {LobbyState} now */
	constructor(room, now) {
		this.#room = room;
		show({
			classes: room.watching ? "scrolling wide lobby watching" : "scrolling wide lobby",
			title: `Room ${room.code}`,
			parts: [
				bar(room.watching ? "Join the game!" : "Room", room.doorButton(now)),
				h("div.panels", invitation(room), this.#players, this.#rules),
				this.#launch,
			],
		});
	}

	stop() {}

	/** @param {LobbyState} now */
	update(now) {
		if (this.#now) greet(this.#now.players, now.players);
		this.#now = now;
		this.#drawPlayers(now);
		this.#drawLaunch(now);
		attempt(() => this.#drawRules())();
	}

	/** @param {LobbyState} now */
	#drawPlayers({ players, host, page }) {
		const room = this.#room;
		const guests = page.seats.map(({ id, look, pig, estimate, head_start }, seat) => {
			const away = page.away.includes(seat);
			const tags = [
				room.mine(seat) && "you",
				seat === host && "host",
				away && "away",
				estimate && "estimates",
				head_start > 0 && `starts on ${head_start}`,
			];
			const free = () => room.command("POST page/rooms/{code}/remove", { id });
			const remove = () =>
				confirmFirst("Remove this player?", h("bdi", players[seat]), "Remove", free);
			const cross = button("round tiny", "close", `Remove ${players[seat]}`, remove, {
				"data-key": id,
			});
			return h("li", [
				character(look, pig, away ? "sad" : "calm"),
				h("b", h("bdi", players[seat])),
				h("span.small", tags.filter(Boolean).join(", ")),
				room.hosting && !room.mine(seat) && cross,
			]);
		});
		const addBot = () =>
			pickBot(({ bot }) => attempt(() => room.ask("POST api/rooms/{code}/seats", { bot }))());
		const add = button("slim", "robot", "Add a bot", addBot, { "data-key": "bot" });
		const parts = [
			h("h2", `Players: ${players.length}`),
			h("ol", guests),
			room.hosting && !page.full && add,
		];
		refill(this.#players, [players, page.seats, page.away, host], parts);
	}

	/** @param {LobbyState} now */
	#drawLaunch({ players, host }) {
		const room = this.#room;
		const start = async () => {
			if (room.hosting && !(await this.#sendRules())) return;
			if (this.#now?.page.fair) toast(WORKING_OUT);
			await room.command("POST api/rooms/{code}/start", {});
			toast("");
		};
		const awaited = host === null ? "players" : [h("bdi", players[host]), " to start"];
		const part = room.mayStart
			? button("go big", "play", "Start", start, { "data-key": "start" })
			: h("p.notice", "Waiting for ", awaited, "…");
		refill(this.#launch, [room.mayStart, host !== null && players[host]], part);
	}

	async #drawRules() {
		const offered = await catalogue();
		const { hosting } = this.#room;
		if (!this.#now) return;
		const { rules, goal, page } = this.#now;
		if (!hosting) {
			this.#picker = undefined;
			const lines = [...page.about, page.fair && "with fair starts"].filter(Boolean);
			const title = h("h2", `${page.label}, first to ${goal}`);
			fill(
				this.#rules,
				h(
					"div.card",
					title,
					h(
						"ul.lines",
						lines.map((line) => h("li", line)),
					),
				),
			);
			return;
		}
		if (!this.#picker) {
			const changed = () => attempt(() => this.#sendRules())();
			const chosen = { rules, goal, fair: page.fair, house: page.house ?? undefined };
			this.#picker = rulesPicker(offered, chosen, changed);
			this.#headStarts = new HeadStarts();
			this.#headStarts.element.addEventListener("change", changed);
			fill(this.#rules, this.#picker.element, this.#headStarts.element);
		}
		this.#headStarts.update(this.#now);
	}

	/** Have the rules on screen accepted. False if they are incomplete; throws if refused. */
	async #sendRules() {
		if (!this.#picker?.check() || !this.#headStarts.check()) return false;
		const choice = { ...this.#picker.read(), head_starts: this.#headStarts.read() };
		const send = () => this.#room.command("POST page/rooms/{code}/rules", choice);
		this.#sending = this.#sending.then(send, send);
		await this.#sending;
		return true;
	}
}

/**
 * @param {string[]} before
 * @param {string[]} after
 */
function greet(before, after) {
	for (const name of before) if (!after.includes(name)) announce(`${name} left.`);
	for (const name of after) {
		if (before.includes(name)) continue;
		announce(`${name} joined.`);
		play("oink");
	}
}

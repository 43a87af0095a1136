// Being in a room: follows it, and shows its lobby or its game.

/** @import { Failure } from "../net/failure.js" */
/** @import { Body, CommandRoute, RoomState, Route } from "../net/routes.js" */
import { forgetSeat, keepSeat, seatAt } from "../device/memory.js";
import { call, Feed } from "../net/transport.js";
import { joinForm } from "../screens/join.js";
import { character } from "../ui/art.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { showOffline, toast } from "../ui/notices.js";
import { bar, go, show } from "../ui/screen.js";
import { Game } from "./game.js";
import { Lobby } from "./lobby.js";

/**
 * The address is #CODE, or #CODE/watch.
 * @param {import("../ui/screen.js").Visit} visit
 * @returns {undefined}
 */
export function open({ path: [code, mode], signal }) {
	const room = new Room(code.toUpperCase(), mode === "watch");
	signal.addEventListener("abort", () => room.stop());
}

/** @param {RoomState} now */
const hostId = (now) => (now.host === null ? null : now.page.seats[now.host].id);

export class Room {
	/** The seats that this device plays. @type {number[]} */
	mySeats = [];
	hosting = false;
	/** @type {RoomState | undefined} */
	#now;
	/** @type {Lobby | Game | undefined} */
	#view;
	#showing = "";
	#leaving = false;

	/**
	 * @param {string} code
	 * @param {boolean} watching
	 */
	constructor(code, watching) {
		this.code = code;
		this.watching = watching;
		this.seat = watching ? undefined : seatAt(code);
		if (this.seat) keepSeat({ ...this.seat, left: false });
		this.feed = new Feed(code, this.seat?.token, {
			room: (now) => this.#update(now),
			online: (online) => {
				showOffline(!online);
				if (this.#now) this.#update(this.#now);
			},
			gone: (why) => this.#gone(why),
		});
	}

	/** Whether this device plays a seat. @param {number | null} seat */
	mine(seat) {
		return seat !== null && this.mySeats.includes(seat);
	}

	/**
	 * Ask one of this room's routes.
	 * @template {Route} R
	 * @param {R} route
	 * @param {Body<R>} [body]
	 * @param {number} [patience]
	 */
	ask(route, body, patience) {
		return call(route, { code: this.code, body, token: this.seat?.token, patience });
	}

	/**
	 * Change the room.
	 * @template {CommandRoute} R
	 * @param {R} route
	 * @param {Body<R>} body
	 * @param {number} [patience]
	 */
	async command(route, body, patience) {
		this.feed.take(await this.ask(route, body, patience));
	}

	async leave() {
		this.#leaving = true;
		try {
			await this.ask("POST page/rooms/{code}/leave", {});
		} finally {
			this.#leaving = false;
		}
		if (this.seat && this.#now?.status === "playing") keepSeat({ ...this.seat, left: true });
		else forgetSeat(this.code);
		this.stop();
		go("");
	}

	stop() {
		this.feed.stop();
		this.#view?.stop();
		showOffline(false);
	}

	/** @param {RoomState} now */
	#update(now) {
		if (this.#leaving) return;
		const before = this.#now;
		const { seat } = this;
		const { seats, shared } = now.page;
		this.#now = now;
		this.mySeats = [...seats.keys()].filter(
			(n) => seat && (shared ? seats[n].id === seat.id : seats[n].bot === null),
		);
		this.hosting = this.mine(now.host);
		if (seat && !this.mySeats.length) {
			forgetSeat(this.code);
			this.seat = undefined;
			toast("You are no longer in this room.");
		}
		if (before && hostId(before) !== hostId(now) && now.host !== null) {
			toast(this.hosting ? "You are the host now." : `${now.players[now.host]} is the host now.`);
		}
		this.#show(now);
	}

	/** @param {RoomState} now */
	#show(now) {
		const showing = now.page.game ?? (this.seat || this.watching ? "lobby" : "door");
		if (showing !== this.#showing) {
			this.#showing = showing;
			this.#view?.stop();
			this.#view = undefined;
			if (showing === "door") show(joinForm(this.code));
			else this.#view = now.status === "waiting" ? new Lobby(this) : new Game(this, now);
		}
		if (now.status === "waiting" && this.#view instanceof Lobby) this.#view.update(now);
		if (now.status !== "waiting" && this.#view instanceof Game) this.#view.update(now);
	}

	/** @param {Failure} why */
	#gone({ status, message }) {
		this.stop();
		if (status === 404) forgetSeat(this.code);
		const card =
			this.seat && status === 404
				? [
						h("p", "This game has been put away."),
						button("go", "home", "Start again", () => go("")),
					]
				: [h("p", message), button("go", "again", "Try a code", () => go("join"))];
		const parts = [
			bar("Oh no!"),
			h("div.greeter", character("pig", 0, "worried")),
			h("div.card", card),
		];
		show({ classes: "menu", title: "No room", parts });
	}
}

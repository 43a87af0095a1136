// Being in a room: follows it, and shows its lobby or its game.

/** @import { Failure } from "../net/failure.js" */
/** @import { Body, CommandRoute, RoomState, Route } from "../net/routes.js" */
import { claim, forgetSeat, keepSeat, seatAt, summary } from "../device/seats.js";
import { failure } from "../net/failure.js";
import { call, Feed } from "../net/transport.js";
import { joinForm } from "../screens/join.js";
import { character } from "../ui/art.js";
import { button, confirmFirst, dismiss } from "../ui/controls.js";
import { find, h } from "../ui/dom.js";
import { showOffline, toast } from "../ui/notices.js";
import { cardScreen, go, show } from "../ui/screen.js";
import { Game } from "./game.js";
import { Lobby } from "./lobby.js";

/**
 * The address is #CODE, or #CODE/watch.
 * @param {import("../ui/screen.js").Visit} visit
 * @returns {Promise<undefined>}
 */
export async function open({ path: [place, mode], signal }) {
	const [code, watching] = [place.toUpperCase(), mode === "watch"];
	const held = Boolean(seatAt(code));
	try {
		const seat = watching ? undefined : await claim(code, true);
		if (signal.aborted) return;
		const room = new Room(code, seat, watching);
		signal.addEventListener("abort", () => room.stop());
		if (seat) room.feed.take(seat.room);
	} catch (error) {
		if (failure(error).status !== 404) throw error;
		if (!signal.aborted) showGone(failure(error), held);
	}
}

/** @param {Failure} why @param {boolean} held Whether this browser had a seat there. */
function showGone({ status, message }, held) {
	const card =
		held && status === 404
			? [
					h("p", "This room has been put away."),
					button("go", "play", "See your games", () => go("games")),
				]
			: [h("p", message), button("go", "again", "Try a code", () => go("join"))];
	show(cardScreen("Oh no!", character("pig", 0, "worried"), h("div.card", card)));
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
	 * @param {{token: string, id: number} | undefined} seat
	 * @param {boolean} watching Whether the visitor came only to watch.
	 */
	constructor(code, seat, watching) {
		this.code = code;
		this.seat = seat;
		this.watching = watching;
		this.feed = new Feed(code, this.seat?.token, {
			room: (now) => this.#update(now),
			online: (online) => {
				showOffline(!online);
				if (this.#now) this.#update(this.#now);
			},
			gone: (why) => {
				this.stop();
				if (why.status === 404) forgetSeat(code);
				showGone(why, Boolean(this.seat));
			},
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

	/** Whether this device may start a game: the host's, or anyone's once the host has idled. */
	get mayStart() {
		return this.hosting || Boolean(this.seat && this.#now?.page.host_idle);
	}

	/** The way out of a shared room, for those with a seat in it. @param {RoomState} now */
	doorButton({ page, status }) {
		if (!page.shared || !this.seat) return null;
		const playing = status === "playing";
		const title = playing ? "Leave the game" : "Leave the room";
		const then = playing
			? "A bot will play for you. You can come back."
			: "The others go on without you.";
		return button("round", "door", title, () => {
			const box = confirmFirst(`${title}?`, then, "Leave", () => this.#leave());
			const abandon = () => {
				dismiss(box);
				this.#offerAbandon();
			};
			if (playing && this.hosting)
				find(".sheet", box)?.append(button("", "close", "End it for everyone", abandon));
		});
	}

	#offerAbandon() {
		const abandon = () => this.command("POST page/rooms/{code}/abandon", {});
		confirmFirst(
			"End the game?",
			"Nobody wins, and everyone goes back to the lobby.",
			"End the game",
			abandon,
		);
	}

	async #leave() {
		this.#leaving = true;
		try {
			await this.ask("POST page/rooms/{code}/leave", {});
		} finally {
			this.#leaving = false;
		}
		keepSeat({ code: this.code, left: true });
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
		if ("rounds" in now) {
			this.stop();
			return location.replace(`#together/${this.code}${this.watching ? "/watch" : ""}`);
		}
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
		if (this.seat && JSON.stringify(summary(now)) !== JSON.stringify(before && summary(before))) {
			keepSeat({ ...summary(now), claimed: true, left: false });
		}
		if (before?.status === "over" && now.status === "playing") this.#showing = "";
		this.#show(now);
		if (before?.status === "playing" && now.status === "waiting") toast("The host ended the game.");
		if (before && hostId(before) !== hostId(now) && now.host !== null) {
			toast(this.hosting ? "You are the host now." : `${now.players[now.host]} is the host now.`);
		}
	}

	/** @param {RoomState} now */
	#show(now) {
		const showing = now.page.game ?? (this.seat || this.watching ? "lobby" : "door");
		if (showing !== this.#showing) {
			this.#showing = showing;
			this.#view?.stop();
			this.#view = undefined;
			if (showing === "door") show(joinForm(this.code));
			else this.#view = now.status === "waiting" ? new Lobby(this, now) : new Game(this, now);
		}
		if (now.status === "waiting" && this.#view instanceof Lobby) this.#view.update(now);
		if (now.status !== "waiting" && this.#view instanceof Game) this.#view.update(now);
	}
}

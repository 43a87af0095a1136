// Being in an all-together room: follows it, and shows the view that suits this device.

/** @import { Body, Route } from "../net/routes.js" */
/** @import { Commands, Decision, Now, Whole } from "./routes.js" */
import { claim, forgetSeat, isShared, keepSeat } from "../device/seats.js";
import { failure } from "../net/failure.js";
import { call, Feed } from "../net/transport.js";
import { joinForm } from "../screens/join.js";
import { character } from "../ui/art.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { showOffline } from "../ui/notices.js";
import { cardScreen, go, show } from "../ui/screen.js";
import { Board } from "./board.js";
import { Lobby, Waiting } from "./lobby.js";
import { Phone } from "./phone.js";

/** The public routes answer with either kind of room. @param {unknown} room */
const ours = (room) => /** @type {Now} */ (room);

/**
 * @param {string} code
 * @param {boolean} watching Whether the visitor came only to watch.
 * @param {AbortSignal} signal
 */
export async function enterRoom(code, watching, signal) {
	try {
		const seat = watching ? undefined : await claim(code, true);
		const now = ours(seat?.room ?? (await call("GET api/rooms/{code}", { code })));
		if (signal.aborted) return;
		if (now.kind !== "together") location.replace(`#${code}`);
		else if (seat || watching) new Room(code, seat?.token, signal).take(now);
		else return joinForm(code);
	} catch (error) {
		if (failure(error).status !== 404) throw error;
		return farewell("This room is closed.");
	}
}

/** @param {string} text */
function farewell(text) {
	const home = button("go", "home", "Go home", () => go(""));
	return cardScreen("All done", character("pig"), h("div.card", h("p", text), home));
}

export class Room {
	/** When the timer goes on, as a time of `Date.now()`. @type {number | null} */
	deadline = null;
	/** @type {Now | undefined} */
	now;
	/** Each is told of every change. @type {Set<(now: Now) => void>} */
	followers = new Set();
	#token;
	/** A game on one screen changes only when this page asks, so it has none. @type {Feed | undefined} */
	#feed;
	/** @type {{update(now: Now, quietly: boolean): void} | undefined} */
	#view;
	#showing = "";
	#viewing = new AbortController();
	#stopped = false;
	/** The requests on their way, which go in order. @type {Promise<unknown>} */
	#sending = Promise.resolve();

	/** @param {string} code @param {string | undefined} token @param {AbortSignal} signal */
	constructor(code, token, signal) {
		this.code = code;
		this.#token = token;
		this.watching = !token;
		this.shared = isShared(code);
		signal.addEventListener("abort", () => this.stop());
		if (!this.shared) return;
		this.#feed = new Feed(code, token, {
			room: (now) => this.take(ours(now)),
			online: (online) => showOffline(!online),
			gone: ({ status, message }) => this.#end(status === 404 ? "This room is closed." : message),
		});
	}

	/**
	 * Ask one of this room's routes.
	 * @template {Route} R
	 * @param {R} route
	 * @param {Body<R>} [body]
	 * @param {number} [patience]
	 */
	ask(route, body, patience) {
		return call(route, { code: this.code, body, token: this.#token, patience });
	}

	/**
	 * Change the room.
	 * @template {keyof Commands} Name
	 * @param {Name} name
	 * @param {Commands[Name]} body
	 */
	command(name, body) {
		const route = /** @type {"POST page/together/{code}/again"} */ (
			`POST page/together/{code}/${name}`
		);
		return this.#send(() => this.ask(route, /** @type {never} */ (body)), name === "undo");
	}

	/** @param {number} roll @param {Decision} move */
	choose(roll, move) {
		const body = /** @type {never} */ ({ roll, move });
		return this.#send(() => this.ask("POST api/rooms/{code}/moves", body, 5000));
	}

	start() {
		return this.#send(() => this.ask("POST api/rooms/{code}/start", {}));
	}

	/** Give up the seat, or close the room; then go home. @param {"leave" | "close"} how */
	async quit(how) {
		await this.ask(`POST page/together/{code}/${how}`, {});
		forgetSeat(this.code);
		this.stop();
		go("");
	}

	stop() {
		this.#stopped = true;
		this.#feed?.stop();
		this.#viewing.abort();
		showOffline(false);
	}

	/** @param {Now} now @param {boolean} [quietly] Whether to show no roll, though `roll` has grown. */
	take(now, quietly = false) {
		const { you, left } = now.page;
		// A socket's first message is sent before the server knows whose the socket is.
		if (this.#stopped || (this.#token && you === undefined)) return;
		if (this.now && now.seq < this.now.seq) return;
		if (you === null) return this.#end("You are no longer in this room.");
		if (you && now.status !== this.now?.status) {
			if (now.status === "over") forgetSeat(this.code);
			else keepSeat({ code: this.code, claimed: true, over: false });
		}
		this.now = now;
		this.deadline = left === null ? null : Date.now() + 1000 * left;
		this.#choose(now);
		this.#view?.update(now, quietly);
		for (const follower of this.followers) follower(now);
	}

	/** @param {Now} now */
	#choose(now) {
		const { you, game } = now.page;
		const guest = Boolean(you?.player && !you.host);
		const showing = JSON.stringify([game?.id, you?.host]);
		if (showing === this.#showing) return;
		this.#showing = showing;
		this.#viewing.abort();
		this.#viewing = new AbortController();
		const [whole, { signal }] = [/** @type {Whole} */ (now), this.#viewing];
		if (!game) this.#view = guest ? new Waiting(this) : new Lobby(this, whole);
		else if (you?.player) this.#view = new Phone(this, now, game, signal);
		else this.#view = new Board(this, whole, game, signal);
	}

	/** @param {() => Promise<unknown>} request */
	#send(request, quietly = false) {
		const send = async () => {
			try {
				this.take(ours(await request()), quietly);
			} catch (error) {
				const { code, status } = failure(error);
				if (status === 404) return this.#end("This room is closed.");
				if (code !== "stale" && code !== "over") throw error;
				this.take(ours(await this.ask("GET api/rooms/{code}")));
			}
		};
		this.#sending = this.#sending.then(send, send);
		return this.#sending;
	}

	/** @param {string} text */
	#end(text) {
		if (this.#stopped) return;
		this.stop();
		forgetSeat(this.code);
		show(farewell(text));
	}
}

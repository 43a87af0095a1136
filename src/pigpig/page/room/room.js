// Being in a room of any kind: following it, asking it, leaving it, and showing the view it calls for.

/** @import { Failure } from "../net/failure.js" */
/** @import { Body, Route } from "../net/routes.js" */
import { forgetSeat, isShared, leaveSeat } from "../device/seats.js";
import { failure } from "../net/failure.js";
import { call, Feed } from "../net/transport.js";
import { character } from "../ui/art.js";
import { button, persist } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { _ } from "../ui/language.js";
import { showOffline } from "../ui/notices.js";
import { cardScreen, go, show } from "../ui/screen.js";

/**
 * A kind of game extends this, with its own `take` and `view`.
 * @template {{seq: number}} State
 */
export class Room {
	online = true;
	/** The big screen's token, from its link. @type {string | undefined} */
	secret;
	/** Whether this browser had a seat here, and lost it without leaving. */
	removed = false;
	/** Each is told of every change. @type {Set<(now: State) => void>} */
	followers = new Set();
	/** @type {Feed | undefined} */
	#feed;
	#showing = "";
	#viewing = new AbortController();
	#staying = new AbortController();
	/** Whether the visitor is leaving or has gone, so that no news is shown. */
	#deaf = false;
	/** @type {Promise<unknown>} */
	#sending = Promise.resolve();

	/**
	 * @param {State & {code: string}} now
	 * @param {{token: string, id: number} | undefined} seat
	 * @param {boolean} watching Whether the visitor came only to watch.
	 */
	constructor(now, seat, watching) {
		/** @type {State} */
		this.now = now;
		this.code = now.code;
		this.seat = seat;
		this.watching = watching;
	}

	/** Show the room, and keep up with it. */
	open() {
		this.take(this.now);
		if (this.#deaf) return;
		this.#feed = new Feed(this.code, this.seat?.token ?? this.secret, {
			room: (now) => this.#hear(now, false),
			online: (is) => {
				this.online = is;
				showOffline(!is);
				this.#draw();
			},
			gone: (why) => this.#deaf || this.gone(why),
		});
	}

	stop() {
		this.#deaf = true;
		this.#feed?.stop();
		this.#viewing.abort();
		this.#staying.abort();
		showOffline(false);
	}

	/**
	 * Ask one of this room's routes.
	 * @template {Route} R
	 * @param {R} route @param {Body<R>} [body] @param {number} [patience]
	 */
	ask(route, body, patience) {
		return call(route, { code: this.code, body, token: this.seat?.token ?? this.secret, patience });
	}

	/**
	 * Change the room. If it has moved on meanwhile, catch up instead.
	 * @type {<R extends Route>(route: R, body: Body<R>, patience?: number) => Promise<void>}
	 */
	async command(route, body, patience) {
		try {
			this.#hear(await this.ask(route, body, patience), true);
		} catch (error) {
			const { code, status } = failure(error);
			const late = code === "stale" || code === "over";
			if (late || status === 404) await this.catchUp();
			if (!late && !this.#deaf) throw error;
		}
	}

	/** As `command`, once those queued before it are answered. @type {Room<State>["command"]} */
	queue(route, body, patience) {
		const send = () => this.command(route, body, patience);
		const sent = this.#sending.then(send, send);
		this.#sending = sent;
		return sent;
	}

	/** Try until the server has answered, so that no form shows what the room lacks. @param {() => Promise<unknown>} send */
	insist(send) {
		return persist(this.#staying.signal, async () => void (await send()));
	}

	/** Ask for the room as it is now. If no answer comes, the feed will bring it. */
	async catchUp() {
		try {
			this.#hear(await this.ask("GET api/rooms/{code}", undefined, 3000), true);
		} catch (error) {
			if (failure(error).status === 404 && !this.#deaf) this.gone(failure(error));
		}
	}

	/** Go home by a route that gives up the seat or closes the room. @param {Route} route */
	async leave(route) {
		this.#deaf = true;
		leaveSeat(this.code);
		await this.ask(route, {}).catch((error) => {
			this.#deaf = false;
			throw error;
		});
		this.stop();
		go("");
	}

	/** The room can no longer be followed. @param {Failure} why */
	gone(why) {
		this.stop();
		showGone(this.code, why, Boolean(this.seat));
	}

	/** Show a state that is no older than the last. @param {State} now @param {boolean} [_answer] */
	take(now, _answer) {
		this.now = now;
		this.#draw();
	}

	/**
	 * The view for this state, which is made anew whenever its key changes.
	 * @param {State} _now
	 * @returns {[key: string, make: (signal: AbortSignal) => {update(now: any): void} | undefined]}
	 */
	view(_now) {
		throw new TypeError("Each kind of room has views of its own.");
	}

	/** @param {unknown} room @param {boolean} answer Whether it came by asking, not by the feed. */
	#hear(room, answer) {
		const now = /** @type {State} */ (room);
		if (!this.#deaf && now.seq >= this.now.seq) this.take(now, answer);
	}

	#draw() {
		const [key, make] = this.view(this.now);
		if (key !== this.#showing) {
			this.#showing = key;
			this.#viewing.abort();
			this.#viewing = new AbortController();
			const view = make(this.#viewing.signal);
			this.followers = new Set(view && [(now) => view.update(now)]);
		}
		for (const follower of this.followers) follower(this.now);
	}
}

/** @param {string} code @param {Failure} why @param {boolean} held Whether this browser had a seat. */
export function showGone(code, { status, message }, held) {
	if (status === 404) forgetSeat(code);
	const games = button("go", "play", _("See your games"), () => go("games"));
	const again = button("go", "again", _("Try a code"), () => go("join"));
	const closed = held
		? _("This room is closed. Its finished games are kept.")
		: _("There is no room with that code. It may have been closed.");
	const gone = isShared(code) ? closed : _("This game is over, or was given up.");
	const own = status === 404 && (held || !isShared(code));
	const card = [h("p", status === 404 ? gone : message), own ? games : again];
	show(cardScreen(_("Oh no!"), character("pig", 0, "worried"), h("div.card", card)));
}

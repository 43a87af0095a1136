// The only module that talks to the server: `call` asks, and `Feed` follows a room.

import { _, language } from "../ui/language.js";
/** @import { Answer, Body, FeedMessage, RoomState, Route } from "./routes.js" */
import { Failure, failure } from "./failure.js";
import { appVersion } from "./where.js";

const BEAT = 4000; // Milliseconds between pings.
/** The routes that may have to wait for the solver. */
const SLOW = /\/(games|start|again|hint|result|review)$/;

/** The routes that would act again if sent again. A move needs no key: it names its state. */
const ONCE =
	/^POST .*\/(rooms|seats|games|challenges|start|again|add|abandon|leave|close|screen|devices|hand-over)$/;
/** The key of each such request that has just had no answer. @type {Map<string, string>} */
const unanswered = new Map();

/** An address that is answered in the reader's language. @param {string} path */
const localised = (path) => (language() === "en" ? path : `${path}?lang=${language()}`);

/**
 * Ask one route, and wait up to `patience` milliseconds. Throws a `Failure`.
 * @template {Route} R
 * @param {R} route
 * @param {{code?: string, id?: string, body?: Body<R>, token?: string, patience?: number}} request
 * @returns {Promise<Answer<R>>}
 */
export async function call(route, { code, id, body, token, patience } = {}) {
	const [method, path] = route.replace(/{.*}/, encodeURIComponent(code ?? id ?? "")).split(" ");
	const what = ONCE.test(route) ? JSON.stringify([path, token, body]) : "";
	const key =
		what && (unanswered.get(what) ?? crypto.getRandomValues(new Uint32Array(4)).join("-"));
	unanswered.delete(what);
	try {
		const response = await fetch(localised(path), {
			method,
			headers: {
				...(token && { Authorization: `Bearer ${token}` }),
				...(key && { "Idempotency-Key": key }),
				...(appVersion && { "Pigpig-App": appVersion }),
			},
			body: body && JSON.stringify(body),
			signal: AbortSignal.timeout(patience ?? (SLOW.test(route) ? 130_000 : 15_000)),
		});
		const answer = await response.json();
		if (response.ok) return answer;
		if (answer.error === "other_version") dispatchEvent(new Event("outdated"));
		throw new Failure(response.status, answer);
	} catch (error) {
		if (error instanceof Failure) throw error;
		if (key) {
			unanswered.set(what, key);
			setTimeout(() => unanswered.get(what) === key && unanswered.delete(what), 120_000);
		}
		const message = _("Can't reach the game. Check the Wi-Fi and try again.");
		throw new Failure(0, { error: "offline", message });
	}
}

/**
 * Follows a room for ever: over a socket, and by asking whenever none is open. A socket is only
 * tried once the server has answered, since Firefox holds one back for up to a minute after others
 * have failed.
 */
export class Feed {
	#online = true;
	#code;
	#token;
	#on;
	/** @type {WebSocket | null} */
	#socket = null;
	#tries = 0;
	#unanswered = 0;
	#retry = 0;
	#beat = setInterval(() => this.#ping(), BEAT);
	#running = new AbortController();

	/**
	 * @param {string} code
	 * @param {string | undefined} token
	 * @param {{room(now: RoomState): void, online(is: boolean): void, gone(why: Failure): void}} on
	 */
	constructor(code, token, on) {
		this.#code = code;
		this.#token = token;
		this.#on = on;
		const options = { signal: this.#running.signal };
		const reconnect = () => {
			if (document.hidden) return;
			if (this.#open) this.#drop(); // After a sleep it may be dead without knowing.
			this.#refresh();
		};
		addEventListener("online", reconnect, options);
		addEventListener("offline", reconnect, options);
		document.addEventListener("visibilitychange", reconnect, options);
		this.#refresh();
	}

	async #refresh() {
		try {
			const request = { code: this.#code, token: this.#token, patience: 3000 };
			const room = await call("GET api/rooms/{code}", request);
			if (!this.#open && !this.#stopped) this.#on.room(room);
			this.#setOnline(true);
			if (!this.#socket && !this.#stopped) this.#connect();
		} catch (error) {
			const why = failure(error);
			if (!this.#stopped && [404, 429].includes(why.status)) return this.#on.gone(why);
			if (!this.#open) this.#setOnline(false);
		}
		this.#refreshSoon();
	}

	stop() {
		this.#running.abort();
		this.#drop();
		clearTimeout(this.#retry);
		clearInterval(this.#beat);
	}

	get #open() {
		return this.#socket?.readyState === WebSocket.OPEN;
	}

	get #stopped() {
		return this.#running.signal.aborted;
	}

	#connect() {
		const address = new URL(localised(`api/rooms/${this.#code}/feed`), location.href);
		const socket = new WebSocket(address.href.replace(/^http/, "ws"));
		this.#socket = socket;
		socket.onopen = () => this.#token && socket.send(JSON.stringify({ token: this.#token }));
		socket.onmessage = ({ data }) => {
			/** @type {FeedMessage} */
			const message = JSON.parse(data);
			this.#unanswered = 0;
			this.#setOnline(true);
			if ("pong" in message) this.#tries = 0;
			else this.#on.room(message);
		};
		socket.onclose = ({ code }) => {
			// If a whole class asked again, it would use up its school's wrong codes.
			if (code === 4404) return this.#on.gone(new Failure(404, { error: "no_room", message: "" }));
			if (code === 4403) this.#token = undefined; // The seat is gone, so only watch.
			this.#lost();
		};
	}

	#ping() {
		if (!this.#open) return;
		if (this.#unanswered++ >= 2) this.#lost();
		else this.#socket?.send('{"ping":true}');
	}

	#drop() {
		this.#unanswered = 0;
		if (!this.#socket) return;
		this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
		this.#socket.close();
		this.#socket = null;
	}

	#lost() {
		this.#drop();
		this.#refreshSoon();
	}

	#refreshSoon() {
		clearTimeout(this.#retry);
		if (this.#stopped || this.#open) return;
		const delay = Math.min(200 * 2 ** this.#tries++, 1500) * (1 + Math.random() / 2);
		this.#retry = setTimeout(() => this.#open || this.#refresh(), delay);
	}

	/** @param {boolean} online */
	#setOnline(online) {
		if (this.#stopped || online === this.#online) return;
		this.#online = online;
		this.#on.online(online);
	}
}

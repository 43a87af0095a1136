// The only module that talks to the server: `call` asks, and `Feed` follows a room.

/** @import { Answer, Body, FeedMessage, RoomState, Route } from "./routes.js" */
import { Failure, failure } from "./failure.js";

const BEAT = 4000; // Milliseconds between pings.
const OFFLINE = {
	error: "offline",
	message: "Can't reach the game. Check the Wi-Fi and try again.",
};

/**
 * Ask one route, and wait `patience` milliseconds. Throws a `Failure`.
 * @template {Route} R
 * @param {R} route
 * @param {{code?: string, body?: Body<R>, token?: string, patience?: number}} request
 * @returns {Promise<Answer<R>>}
 */
export async function call(route, { code = "", body, token, patience = 130_000 } = {}) {
	const [method, path] = route.replace("{code}", code).split(" ");
	try {
		const response = await fetch(path, {
			method,
			headers: token ? { Authorization: `Bearer ${token}` } : {},
			body: body && JSON.stringify(body),
			signal: AbortSignal.timeout(patience),
		});
		const answer = await response.json();
		if (response.ok) return answer;
		throw new Failure(response.status, answer);
	} catch (error) {
		throw error instanceof Failure ? error : new Failure(0, OFFLINE);
	}
}

/** Follows a room, and reconnects for ever. Where sockets are blocked, it asks instead. */
export class Feed {
	online = true;
	#code;
	#token;
	#on;
	/** @type {WebSocket | null} */
	#socket = null;
	#seq = -1;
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
		const wake = () => document.hidden || this.#connect();
		addEventListener("online", wake, options);
		addEventListener("offline", () => this.#lost(), options);
		document.addEventListener("visibilitychange", wake, options);
		this.#connect();
	}

	/** Take a room that came as the answer to a request. @param {RoomState} room */
	take(room) {
		if (room.seq > this.#seq) this.#deliver(room);
	}

	stop() {
		this.#running.abort();
		this.#drop();
		clearInterval(this.#beat);
	}

	get #stopped() {
		return this.#running.signal.aborted;
	}

	/** @param {RoomState} room */
	#deliver(room) {
		if (this.#stopped || room.seq < this.#seq) return;
		this.#seq = room.seq;
		this.#on.room(room);
	}

	#connect() {
		this.#drop();
		const address = new URL(`api/rooms/${this.#code}/feed`, location.href);
		const socket = new WebSocket(address.href.replace(/^http/, "ws"));
		this.#socket = socket;
		socket.onopen = () => this.#token && socket.send(JSON.stringify({ token: this.#token }));
		socket.onmessage = ({ data }) => {
			/** @type {FeedMessage} */
			const message = JSON.parse(data);
			this.#unanswered = 0;
			this.#setOnline(true);
			if ("pong" in message) this.#tries = 0;
			else this.#deliver(message);
		};
		socket.onclose = ({ code }) => {
			if (code === 4403) this.#token = undefined; // The seat is gone, so only watch.
			this.#lost();
		};
	}

	#ping() {
		if (!this.#socket) return;
		if (this.#unanswered++ >= 2) this.#lost();
		else if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send('{"ping":true}');
	}

	#drop() {
		clearTimeout(this.#retry);
		this.#unanswered = 0;
		if (!this.#socket) return;
		this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
		this.#socket.close();
		this.#socket = null;
	}

	async #lost() {
		this.#drop();
		try {
			const request = { code: this.#code, token: this.#token, patience: 3000 };
			this.#deliver(await call("GET api/rooms/{code}", request));
			this.#setOnline(true);
		} catch (error) {
			const why = failure(error);
			if (!this.#stopped && [404, 429].includes(why.status)) return this.#on.gone(why);
			if (!this.#socket) this.#setOnline(false);
		}
		if (this.#stopped || this.#socket) return;
		const delay = Math.min(200 * 2 ** this.#tries++, 1500) * (1 + Math.random() / 2);
		clearTimeout(this.#retry);
		this.#retry = setTimeout(() => this.#connect(), delay);
	}

	/** @param {boolean} online */
	#setOnline(online) {
		if (this.#stopped || online === this.online) return;
		this.online = online;
		this.#on.online(online);
	}
}

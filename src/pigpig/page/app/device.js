// `call` and `Feed`, as this device's Python answers them.

/** @import { RoomState } from "../net/routes.js" */
/** @import * as Server from "../net/transport.js" */
import { Failure, failure } from "../net/failure.js";
import { language } from "../ui/language.js";
import { ask, feeds, state, tell } from "./python.js";

const RETRY = 1500;

/** @param {import("./messages.js").Question} question */
async function answered(...question) {
	const { status, json } = await ask(...question);
	if (status >= 400) throw new Failure(status, JSON.parse(json));
	return JSON.parse(json);
}

/** There is no network to give up on, so it waits as long as it takes. @type {typeof Server.call} */
export async function call(route, { code, id, body, token } = {}) {
	const [method, path] = route.replace(/{.*}/, encodeURIComponent(code ?? id ?? "")).split(" ");
	const address = `/${path}?lang=${language()}`;
	return answered("call", method, address, token ?? "", JSON.stringify(body) ?? "");
}

let opened = 0;

/** Follows a room. @implements {Pick<Server.Feed, keyof Server.Feed>} */
export class Feed {
	#number = ++opened;
	#code;
	#token;
	#on;

	/** @param {ConstructorParameters<typeof Server.Feed>} given */
	constructor(...given) {
		[this.#code, this.#token, this.#on] = given;
		feeds.set(this.#number, (message) => {
			if (typeof message === "number") this.#refresh();
			else this.#deliver(JSON.parse(message));
		});
		this.#refresh();
	}

	async #refresh() {
		if (this.#stopped) return;
		try {
			await answered("follow", this.#number, this.#code, this.#token ?? "", language());
		} catch (error) {
			const why = failure(error);
			if (this.#stopped) return;
			if (why.status && why.status !== 409) this.#on.gone(why);
			else setTimeout(() => this.#refresh(), RETRY);
		}
	}

	stop() {
		feeds.delete(this.#number);
		tell({ kind: "unfollow", feed: this.#number });
	}

	get #stopped() {
		return !feeds.has(this.#number);
	}

	/** @param {RoomState} room */
	#deliver(room) {
		if (room.status === "over") state.dispatchEvent(new Event("over"));
		this.#on.room(room);
	}
}

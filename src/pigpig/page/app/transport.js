// The app's `call` and `Feed`, which the build puts in the place of `net/transport.js`. They choose
// for each call: what several devices share is the server's, and all else is this device's.

import { recall, remember } from "../device/memory.js";
import { DEVICE, serverToken } from "../device/token.js";
import { failure } from "../net/failure.js";
import * as server from "../net/server.js";
import { atRooms, hasRooms, isShared, served } from "../net/where.js";
import * as device from "./device.js";

/** @typedef {(route: any, request: Parameters<typeof server.call>[1] & {body?: any}) => Promise<any>} Ask */

const SERVERS = /^\w+ (healthz|api\/rooms|page\/(browser|together\/devices))$/;
/** These store nothing, so a room asks the server and needs no Python. */
const EITHERS = /^\w+ page\/(catalogue|rules|dice\/(read|worth))$/;
const BY_ID = /^\w+ page\/(games|classes)\/{id}/;
const BRIEFLY = 3000; // Milliseconds for which the device's own lists wait for the server's.

/** Whether games that this browser played on the server's own page may still be there. */
const mustMove = () => recall("moved") !== "to the app";
if (hasRooms && mustMove()) {
	// On the device those games get new codes, which the list of games then gives.
	remember("seats", recall("seats")?.filter(({ code }) => isShared(code)) ?? []);
}
/** @type {Promise<void> | undefined} */
let moving;

/** @type {Ask} */
async function askServer(route, request = {}) {
	const token = request.token === DEVICE ? await serverToken() : request.token;
	return server.call(route, { ...request, token });
}

/** @type {Ask} */
async function askDevice(route, request) {
	if (mustMove()) {
		moving ??= import("./moving.js").then(({ moveGames }) => moveGames()).catch(console.warn);
		await moving;
	}
	return device.call(route, request);
}

/**
 * The device's answer, and the server's if that comes in time.
 * @type {(route: string, request: Parameters<Ask>[1], serversBody?: object) => Promise<any[]>}
 */
const askBoth = (route, request, serversBody) =>
	Promise.all([
		askDevice(route, request),
		askServer(route, { ...request, body: serversBody, patience: BRIEFLY }).catch(
			(error) => void failure(error),
		),
	]);

/** The routes that have a part on each side. @type {Record<string, Ask | undefined>} */
const JOINED = {
	async "POST page/games/list"(route, request) {
		const [own, shared] = await askBoth(route, request, { ...request?.body, shared: true });
		return (await import("./lists.js")).games(own, shared);
	},
	async "GET page/classes"(route, request) {
		const [own, shared] = atRooms()
			? [{}, await askServer(route, request)]
			: await askBoth(route, request);
		return (await import("./lists.js")).classes(own, shared);
	},
	/** A class that came from the server is on both. */
	async "POST page/classes/{id}/forget"(route, request) {
		await askServer(route, request).catch((error) => {
			if (served.has(request?.id ?? "")) throw error;
		});
		return askDevice(route, request);
	},
};

/** After a reload, only asking tells whose an id is. @type {Ask} */
async function askById(route, request) {
	const id = request?.id ?? "";
	if (served.has(id) || atRooms()) return askServer(route, request);
	try {
		return await askDevice(route, request);
	} catch (error) {
		if (failure(error).status !== 404) throw error;
		const answer = await askServer(route, request);
		served.add(id);
		return answer;
	}
}

/** @param {string} route @param {string} [code] @returns {Ask} */
function askerOf(route, code) {
	if (!hasRooms) return device.call;
	if (code) return isShared(code) ? askServer : askDevice;
	if (SERVERS.test(route)) return askServer;
	// Until the move, the player's own things are the server's too, and there may be no Python yet.
	if (atRooms() && (EITHERS.test(route) || mustMove()) && !JOINED[route]) return askServer;
	return JOINED[route] ?? (BY_ID.test(route) ? askById : askDevice);
}

/** @type {typeof server.call} */
export const call = (route, request = {}) => askerOf(route, request.code)(route, request);

/** Follows a room. @implements {Pick<server.Feed, keyof server.Feed>} */
export class Feed {
	#feed;

	/** @param {ConstructorParameters<typeof server.Feed>} given */
	constructor(...given) {
		this.#feed = new (isShared(given[0]) ? server.Feed : device.Feed)(...given);
	}

	stop() {
		this.#feed.stop();
	}
}

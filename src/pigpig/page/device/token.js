// The token under which this browser's players and games are kept.

/** @import { Body, Route } from "../net/routes.js" */
import { failure } from "../net/failure.js";
import { call } from "../net/transport.js";
import { inApp, isShared } from "../net/where.js";
import { recall, remember } from "./memory.js";

/** The app has one owner, so its games outlast anything that `localStorage` forgets. */
export const DEVICE = "this-device";

/** An earlier app stored its token here, and that is no secret. */
const stored = () => (recall("token") === DEVICE ? undefined : recall("token"));

/** @type {Promise<string> | undefined} */
let renewal;

/** The server copies the token into a cookie, and gives it back if the browser has lost it. */
async function renew() {
	try {
		const { token } = await call("POST page/browser", { token: stored() });
		const kept = stored() ?? token; // Another tab may have been quicker.
		remember("token", kept);
		return kept;
	} catch (error) {
		renewal = undefined;
		throw error;
	}
}

export async function serverToken() {
	renewal ??= renew();
	renewal.catch(failure);
	return stored() ?? renewal;
}

/** @param {string} [code] The room that it is for. */
export const browserToken = async (code = "") =>
	inApp && !isShared(code) ? DEVICE : serverToken();

/**
 * Ask a route in this browser's name.
 * @template {Route} R
 * @param {R} route
 * @param {{id?: string, body?: Body<R>}} [request]
 */
export const ask = async (route, request) =>
	call(route, { ...request, token: await browserToken() });

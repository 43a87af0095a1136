// The token under which the server keeps this browser's players and games.

/** @import { Body, Route } from "../net/routes.js" */
import { failure } from "../net/failure.js";
import { call } from "../net/transport.js";
import { recall, remember } from "./memory.js";

/** @type {Promise<string> | undefined} */
let renewal;

/** The server copies the token into a cookie, and gives it back if the browser has lost it. */
async function renew() {
	try {
		const { token } = await call("POST page/browser", { token: recall("token") });
		const kept = recall("token") ?? token; // Another tab may have been quicker.
		remember("token", kept);
		return kept;
	} catch (error) {
		renewal = undefined;
		throw error;
	}
}

export async function browserToken() {
	renewal ??= renew();
	renewal.catch(failure);
	return recall("token") ?? renewal;
}

/**
 * Ask a route in this browser's name.
 * @template {Route} R
 * @param {R} route
 * @param {{id?: string, body?: Body<R>}} [request]
 */
export const ask = async (route, request) =>
	call(route, { ...request, token: await browserToken() });

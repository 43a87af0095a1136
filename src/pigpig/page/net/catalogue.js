import { call } from "./transport.js";

/** @type {import("./routes.js").Catalogue | undefined} */
let loaded;

/** The presets, the bots and the limits, asked for once. */
export async function catalogue() {
	loaded ??= await call("GET page/catalogue");
	return loaded;
}

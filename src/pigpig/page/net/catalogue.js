import { language } from "../ui/language.js";
import { call } from "./transport.js";

/** @type {Record<string, import("./routes.js").Catalogue>} */
const loaded = {};

/** The presets, the bots and the limits, asked for once in each language. */
export async function catalogue() {
	const tag = language();
	loaded[tag] ??= await call("GET page/catalogue");
	return loaded[tag];
}

// The ways into a game.

import { browserToken, challenger, keepSeat, remember } from "../device/memory.js";
import { call } from "../net/transport.js";
import { go } from "../ui/screen.js";

/** Take up a seat, and go to its room. @param {import("../device/memory.js").HeldSeat} seat */
export function enter({ code, token, id }) {
	keepSeat({ code, token, id });
	go(code);
}

/** Challenge a monster; with no level, the highest that is open. @param {number} [level] */
export async function challenge(level, name = challenger()) {
	remember("challenger", name);
	enter(await call("POST page/challenges", { body: { name, level }, token: browserToken() }));
}

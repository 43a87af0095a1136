// The ways into a game.

/** @import { HeldSeat } from "../device/seats.js" */
import { keepSeat } from "../device/seats.js";
import { ask } from "../device/token.js";
import { find } from "../ui/dom.js";
import { go } from "../ui/screen.js";

/**
 * Take up a seat once it is given. Go to its room, unless the player has gone elsewhere meanwhile.
 * @param {Promise<{code: string, token?: string}>} request
 * @param {Partial<HeldSeat>} [known]
 */
export async function enter(request, known) {
	const [screen, address] = [find("main"), location.hash];
	const { code, token } = await request;
	keepSeat({ ...known, code, token });
	if (screen?.isConnected && address === location.hash) go(code, Boolean(find("form", screen)));
}

/**
 * Play a monster, going on with any unfinished game against it.
 * @param {string} name
 * @param {number} [level] Otherwise, the highest that is open.
 */
export const challenge = (name, level) =>
	enter(ask("POST page/challenges", { body: { name, level } }));

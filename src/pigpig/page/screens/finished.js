// A finished game from the list, whose room may be long gone. The address is #result/ID.

import { ask } from "../device/token.js";
import { served } from "../net/where.js";
import { enter } from "../room/enter.js";
import { showResult } from "../room/result.js";

/**
 * @param {import("../ui/screen.js").Visit} visit
 * @returns {Promise<undefined>}
 */
export async function open({ path: [, id], signal }) {
	const now = await ask("GET page/games/{id}", { id });
	if (signal.aborted) return;
	showResult(now, {
		signal,
		mySeats: [],
		mayRestart: () => !served.has(id), // The server would keep the rematch, and not the device.
		ask: (part) => ask(`GET page/games/{id}/${part}`, { id }),
		again: (how) => enter(ask("POST page/games/{id}/again", { id, body: { how } })),
		takeBack: () => enter(ask("POST page/games/{id}/undo", { id, body: {} })),
	});
}

// A room of any kind. The address is #CODE, or #CODE/watch, or #CODE/watch/SECRET.

import { claim, moveSeat, seatAt } from "../device/seats.js";
import { failure } from "../net/failure.js";
import { call } from "../net/transport.js";
import { showGone } from "../room/room.js";
import { Turns } from "../room/turns.js";
import { fetched } from "../ui/screen.js";

/** Only a game on one device comes with the front page. @param {import("../net/routes.js").RoomState} now */
async function kindOf(now) {
	if ("kind" in now) return (await import("../together/together.js")).Together;
	return now.page.shared ? (await import("../room/shared.js")).Shared : Turns;
}

/** @type {(visit: import("../ui/screen.js").Visit) => Promise<undefined>} */
export async function open({ path: [place, mode, secret], signal }) {
	const [code, watching] = [place.toUpperCase(), mode === "watch"];
	const held = seatAt(code);
	try {
		const seat = watching ? undefined : await claim(code, true);
		const now = seat?.room ?? (await call("GET api/rooms/{code}", { code, token: secret }));
		if (now.code !== code && !signal.aborted) {
			// While it was idle, another room took its code.
			moveSeat(code, now.code);
			history.replaceState(null, "", location.hash.replace(place, now.code));
		}
		const Kind = await fetched(() => kindOf(now), signal);
		if (signal.aborted) return;
		const room = new Kind(/** @type {never} */ (now), seat, watching);
		room.secret = secret;
		room.removed = Boolean(held && !held.left && !seat && !watching);
		signal.addEventListener("abort", () => room.stop());
		room.open();
	} catch (error) {
		if (![404, 429].includes(failure(error).status)) throw error;
		if (!signal.aborted) showGone(code, failure(error), Boolean(held));
	}
}

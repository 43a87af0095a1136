// Starts the parts that only the app has. Someone who came by a room's link gets none of them until
// they leave it: a whole class may be joining over one Wi-Fi.

import { atRooms, hasRooms } from "../net/where.js";
import { _ } from "../ui/language.js";
import { wait } from "../ui/motion.js";
import { toast } from "../ui/notices.js";
import { wake } from "./python.js";

/**
 * The server has another version. The usual update fetches all of it first, and a room cannot wait
 * for that; so the page is loaded from the server, and `offline.js` then keeps it afresh.
 */
async function loadServersVersion() {
	const urgent = atRooms() || /^#(friends|together|result)/.test(location.hash);
	if (navigator.serviceWorker?.controller && !urgent) return;
	removeEventListener("outdated", loadServersVersion);
	toast(_("The server has another version of Pig Pig. This page will now load it."));
	await (await navigator.serviceWorker?.getRegistration())?.unregister();
	await wait(1500);
	location.reload();
}

addEventListener("outdated", loadServersVersion);
if (hasRooms && atRooms()) {
	// A device that has had the app must not be left without it.
	const had = await self.caches?.keys().catch(() => {});
	if (had?.length) import("./offline.js").catch(console.warn);
	while (atRooms()) {
		await new Promise((moved) => addEventListener("hashchange", moved, { once: true }));
	}
}
wake();
for (const part of ["notices", "advice", "offline", "released"]) {
	import(`./${part}.js`).catch(console.warn);
}

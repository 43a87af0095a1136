// Brings to the device what this browser played on the server's own page. The server keeps its copy.
// Adding a backup again adds nothing twice, so a move that is cut short is simply made again.

import { forgetFingerprints } from "../device/fingerprints.js";
import { recall, remember } from "../device/memory.js";
import { DEVICE, serverToken } from "../device/token.js";
import { failure } from "../net/failure.js";
import * as server from "../net/server.js";
import { _ } from "../ui/language.js";
import { toast } from "../ui/notices.js";
import * as device from "./device.js";
import { state } from "./python.js";

const PATIENCE = 600_000;

async function move() {
	if (recall("moved") === "to the app") return; // Another tab was quicker.
	await server.call("GET healthz", { patience: 3000 }); // Play must not wait long for a dead network.
	const token = await serverToken();
	const backup = await server.call("GET page/backup", { token, patience: PATIENCE });
	if (!backup.empty) {
		toast(_("Bringing your games to this device…"));
		for (const text of [backup.text, ...backup.more]) {
			const { ids } = await device.call("POST page/backup", { token: DEVICE, body: { text } });
			forgetFingerprints(ids);
		}
		toast("");
	}
	if (state.storing) remember("moved", "to the app");
}

/** Settles once that is done, or must wait for the next launch. */
export async function moveGames() {
	try {
		await (navigator.locks?.request("pigpig's move", move) ?? move());
	} catch (error) {
		if (!failure(error).status) return;
		toast(_("Your older games are safe on the server. Pig Pig will try again to bring them here."));
	}
}

// A release kept one bot for the whole device, in `localStorage`. It goes to the current player.

import { recall } from "../device/memory.js";
import { loadPlayers } from "../device/players.js";
import { ask } from "../device/token.js";
import { state } from "./python.js";

async function moveBot() {
	const { code, done = 0 } = recall("workshop") ?? {};
	if (code === undefined) return;
	const { name } = await loadPlayers();
	const own = await ask("POST page/workshop", { body: { name } });
	if (own.code !== null && own.code !== code) return; // It waits for a player who has none.
	await ask("POST page/workshop/save", { body: { name, code, done: Math.max(done, own.done) } });
	if (state.storing) localStorage.removeItem("pigpig.workshop");
}

/** Settles once that is done. After a failure the bot stays where it was, for the next launch. */
export const botMoved = moveBot().catch(console.warn);

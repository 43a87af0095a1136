import { recall } from "./memory.js";

/** The name to offer in a room: the last one given, or the current player's unless nobody chose it. */
export function ownName() {
	const player = recall("challenger") ?? "";
	return recall("name") ?? (player === "Piggy" ? "" : player);
}

// Who plays on this device. The server keeps them, and the page draws from its last answer.

/** @import { Player } from "../net/routes.js" */
import { failure } from "../net/failure.js";
import { recall, remember } from "./memory.js";
import { ask } from "./token.js";

/** @type {(a: string, b: string) => boolean} */
export const sameName = (a, b) =>
	a.trim().localeCompare(b.trim(), "en", { sensitivity: "accent" }) === 0;

export const players = () => recall("players") ?? [];

/** @param {string} name */
export const playerNamed = (name) => players().find((player) => sameName(player.name, name));

const chosenName = () => recall("challenger") ?? recall("name");

/** Whose turn it is with the device. One tap must start a game, so there always is someone. */
export function currentPlayer() {
	const name = chosenName() ?? "Piggy";
	return playerNamed(name) ?? { name, pig: 0 };
}

/** @param {string} name */
export const isCurrent = (name) => sameName(name, currentPlayer().name);

/**
 * Whether a game is the current player's. So is any room or class, where they are the only player.
 * @param {{names?: string[], level?: number | null, daily?: string | null, shared: boolean}} game
 */
export function isOwnGame({ names = [], level, daily, shared }) {
	if (names.length && (level || daily)) return isCurrent(names[0]);
	return names.some(isCurrent) || (players().length < 2 && (shared || names.length < 2));
}

/** @param {{players: Player[]}} answer @param {string} [current] Otherwise, the first. */
function keep(answer, current = "") {
	remember("players", answer.players);
	const player = playerNamed(current) ?? answer.players[0];
	remember("challenger", player.name);
	return player;
}

/** Fetch the players, and give the current one. */
export async function loadPlayers() {
	const answer = await ask("GET page/players");
	const name = chosenName();
	if (!name || answer.players.some((each) => sameName(each.name, name))) return keep(answer, name);
	try {
		return keep(await ask("POST page/players", { body: { name } }));
	} catch (error) {
		if (failure(error).status !== 400) throw error;
		return keep(answer); // The remembered name is one that the server refuses.
	}
}

/** Switch to a player, who may be new, or change their pig. @param {{name: string, pig?: number}} body */
export async function choosePlayer(body) {
	remember("name", keep(await ask("POST page/players", { body })).name);
}

/** @param {string} name */
export async function removePlayer(name) {
	keep(await ask("POST page/players/remove", { body: { name } }), chosenName());
}

/** Give the current player another name. @param {string} to */
export async function renamePlayer(to) {
	const body = { name: currentPlayer().name, to };
	remember("name", keep(await ask("POST page/players/rename", { body })).name);
}

/**
 * Redraw when another tab changes the players.
 * @param {() => void} redraw
 * @param {AbortSignal} signal
 */
export function followPlayers(redraw, signal) {
	addEventListener("storage", redraw, { signal });
}

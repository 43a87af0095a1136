// What the current player has earned since they last looked at their pig.

import { recall, remember } from "./memory.js";
import { currentPlayer, playerNamed } from "./players.js";

const earned = () => playerNamed(currentPlayer().name)?.prizes ?? [];

const seen = () => new Map(recall("prizes"));

export function newPrizes() {
	const old = seen().get(currentPlayer().name) ?? [];
	return earned().filter((prize) => !old.includes(prize));
}

export const hasNewPrize = () => newPrizes().length > 0;

export const notePrizes = () => remember("prizes", [...seen().set(currentPlayer().name, earned())]);

// Whether the current player has earned something since they last looked at their pig.

import { recall, remember } from "./memory.js";
import { currentPlayer, playerNamed } from "./players.js";

const earned = () => playerNamed(currentPlayer().name)?.prizes ?? 0;

const seen = () => new Map(recall("prizes"));

export const hasNewPrize = () => earned() > (seen().get(currentPlayer().name) ?? 0);

export const notePrizes = () => remember("prizes", [...seen().set(currentPlayer().name, earned())]);

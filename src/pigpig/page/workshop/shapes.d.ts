// What the judge sends. The Python is in lab/workshop/.

import type { GameState } from "../net/routes.js";

export interface Course {
	starter: string;
	fields: string;
	steps: { title: string; text: string; goal?: string; level?: number; answer?: string }[];
	monsters: { level: number; name: string; look: string }[];
}

export interface Result {
	level: number;
	low: number;
	high: number;
	text: string;
	note: string;
}

export type Shape = [tag: string, Record<string, string | number>, (Shape | string)[]];

export interface Advice {
	name: string;
	example: string;
	cost: string;
	change: string;
	panels: Shape[];
	key: string;
}

export interface Fault {
	line: number | null;
	text: string;
}

/** It has one of these, or none if it is only a chance to stop. */
export interface Order {
	bot?: unknown[];
	printed?: string;
	fault?: Fault;
	status?: string;
	result?: Result;
	advice?: Advice;
	done?: number;
	room?: GameState;
	choose?: { can_hold: boolean };
	thought?: string;
}

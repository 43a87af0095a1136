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

/** A player's bot as typed, or null before they begin; and their steps done. */
export interface Work {
	code: string | null;
	done: number;
}

// These are in app/workshop.py.
declare module "../net/routes.js" {
	interface Routes {
		"POST page/workshop": { body: { name: string }; answer: Work };
		"POST page/workshop/save": { body: { name: string } & Work; answer: object };
	}
}

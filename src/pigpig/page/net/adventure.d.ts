// The routes of the adventure.

import type { Face, GameState, Move } from "./routes.js";

export interface Monster {
	name: string;
	look: string;
}

export interface Camp {
	how: string[];
	levels: { name: string; hearts: number }[];
	starters: { key: string; name: string; about: string; die: Face[]; locked: string | null }[];
	monsters: Monster[];
	/** The level to suggest, or that a link fixes. */
	level: number;
	/** The starting die that a link fixes. */
	invited: string | null;
	/** The player's unfinished runs, latest first. With a link, only those begun from it. */
	going: { id: string; heading: string }[];
	/** The id of their last finished one. */
	last: string | null;
}

/** A die, and the places of the faces that are new on it. */
export interface Traded {
	name: string;
	die: Face[];
	changed: number[];
}

export interface Run {
	id: string;
	name: string;
	pig: number;
	seq: number;
	fingerprint: string | null;
	hearts: [left: number, atFirst: number];
	die: Face[];
	beaten: number;
	monsters: Monster[];
	heading: string;
	how: string[];
	rival: { die: Face[]; goal: number; habit: string };
	offers: (Traded & { changes: string; effects: string[] })[] | null;
	/** The fight under way; or with an `outcome`, the one that this answer's move has ended. */
	game: GameState | null;
	rules: string[] | null;
	outcome: string | null;
	over: boolean;
}

export interface Ending {
	headline: string;
	prize: string | null;
	/** The hearts lost to each monster that was met. */
	losses: number[];
	share: string[];
	code: string | null;
}

export interface Truth {
	character: string;
	best: string;
	worth: string;
	figures: string;
	/** A run that has `moved` here in a backup has had more than one fingerprint. */
	dice: { ok: boolean; verdict: string; moved: boolean };
	fights: {
		tries: string;
		die: Face[];
		choices: (Traded & { worth: number; shown: string; taken: boolean; best: boolean })[];
	}[];
}

declare module "./routes.js" {
	interface Routes {
		"POST page/adventures/camp": { body: { name: string; link?: string }; answer: Camp };
		"POST page/adventures": {
			body: { name: string; level: number; starter: string; link?: string };
			answer: { id: string };
		};
		"GET page/adventures/{id}": { body: undefined; answer: Run };
		"POST page/adventures/{id}/trade": {
			body: { seq: number; choice: number | null };
			answer: Run;
		};
		"POST page/adventures/{id}/move": { body: { seq: number; move: Move | null }; answer: Run };
		"POST page/adventures/{id}/delete": { body: undefined; answer: object };
		"GET page/adventures/{id}/end": { body: undefined; answer: Ending };
		"GET page/adventures/{id}/truth": { body: undefined; answer: Truth };
	}
}

// The routes of the daily game, the puzzles, progress and the wardrobe.

import type { DiceKind, Move } from "./routes.js";

export interface DailyCard {
	name: string;
	phrase: string;
	rolls: { faces: number[]; effect: string }[];
	look: string;
	match: string;
	how: string[];
	dice: Omit<DiceKind, "dice">;
	streak: number;
	streak_text: string;
	/** A line about what this date's game has earned, if anything. */
	prizes: string[];
	/** Whether a try is unfinished. */
	going: boolean;
	/** The id of the first try, once that is over. */
	done: string | null;
}

export interface Puzzle {
	seed: number;
	solved: number;
	best: number;
	goal: number;
	setting: string;
	question: string;
	/** The player's, then the rival's. */
	scores: number[];
	turn: number;
}

export interface Verdict {
	right: boolean;
	verdict: string;
	why: string;
	chances: string;
	lines: string[];
	next: Puzzle | null;
}

/** The figures are null until the game is reviewed. `average` is of the last few `lost`. */
export interface Charted {
	id: string;
	won: boolean;
	lost: number | null;
	luck: number | null;
	average: number | null;
	text: string;
}

export interface Progress {
	games: Charted[];
	/** What a child reads first. */
	headline: string[];
	lines: string[];
	about: string;
	/** Whether there are more games to review. */
	more: boolean;
}

export type Feat = "stars" | "streak" | "run";

export interface Item {
	/** As in a player's `prizes`. */
	id: string;
	name: string;
	/** The player's pig, wearing this. */
	pig: number;
	lock: { feat: Feat; needs: number; text: string } | null;
}

export interface Wardrobe {
	pig: number;
	coats: Item[];
	hats: Item[];
	feats: { feat: Feat; count: number; label: string }[];
}

type ByPlayer<Body, Answer> = { body: { name: string } & Body; answer: Answer };
type Today = { date: string };

declare module "./routes.js" {
	interface Routes {
		"POST page/daily": ByPlayer<Today, DailyCard>;
		"POST page/daily/start": ByPlayer<Today, { code: string; token: string }>;
		"POST page/daily/result": ByPlayer<Today, { won: boolean; lines: string[]; share: string }>;
		"POST page/puzzles/start": ByPlayer<unknown, Puzzle>;
		"POST page/puzzles/answer": ByPlayer<{ seed: number; solved: number; move: Move }, Verdict>;
		"POST page/progress": ByPlayer<unknown, Progress>;
		"POST page/progress/review": ByPlayer<unknown, Progress>;
		"POST page/players/wardrobe": ByPlayer<unknown, Wardrobe>;
	}
}

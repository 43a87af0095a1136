// What the all-together screens send and receive. tests/page/test_together.py holds a running
// server's answers to these types.

import type { Ask, House, RulesForm } from "../net/routes.js";

export type Stance = "in" | "held" | "bust" | "late" | "empty";
export type Decision = "stay" | "hold";

export interface Leader {
	name: string;
	pig: number;
	score: number;
	place: string;
}

/** The round under way, or the one that has just `ended`. `staked` is the turn before its last move. */
export interface Round {
	id: string;
	banner: string;
	reveal: string | null;
	news: string;
	result: string | null;
	dice: number[];
	outcome: "gain" | "bust" | "wipe" | "again" | null;
	staked: number;
	sides: number;
	coin: boolean;
	verb: string;
	real: boolean;
	scored: boolean;
	ended: boolean;
	can_hold: boolean;
	can_undo: boolean;
	standing: number;
	pigs: number[];
	leaders: Leader[];
	tied: string | null;
}

export interface Player {
	seat: number;
	name: string;
	pig: number;
	score: number;
	place: string | null;
	won: boolean;
	/** Whether they won the game before this one. */
	won_before: boolean;
	stance: Stance;
	due: boolean;
	choice: Decision | null;
	text: string | null;
}

interface BriefPage {
	title: string;
	players: number;
	game: Round | null;
	/** Seconds until the timer goes on. */
	left: number | null;
	/** Whether the names are placeholders, as for whoever has only the code. */
	nameless?: true;
	/** Missing for a watcher, and null for a token that holds nothing here. */
	you?: { host: boolean; class: string | null; player: Player | null } | null;
}

/** All that a player's phone is sent. */
export interface Brief {
	code: string;
	kind: "together";
	status: "waiting" | "playing" | "over";
	seq: number;
	roll: number;
	round: number;
	rounds: number;
	turn: number;
	seconds: number | null;
	paused: boolean;
	page: BriefPage;
}

export interface Whole extends Brief {
	players: string[];
	scores: number[];
	still_in: number[];
	chosen: number[];
	seat: null;
	winner: number | null;
	winners: number[];
	host: number | null;
	rules: string;
	goal: number;
	safe_start: boolean;
	locked: boolean;
	fingerprint: string | null;
	events: object[];
	page: BriefPage & {
		shared: boolean;
		house: House | null;
		ids: number[];
		pigs: number[];
		stances: Stance[];
	};
}

export type Now = Brief | Whole;
export type Game = Omit<RulesForm, "fair"> & { rounds: number; safe_start: boolean };

export interface Class {
	id: string;
	code: string | null;
	touched: number;
	title: string;
	about: string;
	names: string[];
	/** The other classes that have many of the same names. */
	related: string[];
	game: Omit<Game, "goal">;
	real_dice: boolean;
}

/** How a teacher has overruled the guesses about a class list. */
export interface Picks {
	columns?: number[];
	across?: boolean;
	flipped: number[];
}

/** What was read in a class list. `columns` are those taken, of the `offered`. */
export interface Preview {
	names: string[];
	rows: { id: number; name: string; ticked: boolean }[];
	offered: { id: number; label: string }[];
	columns: number[];
	across: boolean;
	note: string;
	problem: string | null;
}

export interface Classes {
	classes: Class[];
	rounds: number;
	max_rounds: number;
}

/** A `mark` is what to compare a bar with. `line.at` is a share of the chart's width. */
export interface Chart {
	tab: string;
	question: string;
	axis: string;
	legend: string[];
	bars: {
		label: string;
		value: number | null;
		shown: string;
		mark: number | null;
		marked: string | null;
	}[];
	lines: string[];
	line: { at: number; label: string } | null;
}

type Send<Body, Answer = Now> = { body: Body; answer: Answer };
type Nothing = Record<string, never>;
type Made = { code: string; token: string; seat: number | null; id: number };

export interface Commands {
	game: Game;
	go: { roll: number; dice?: number[] };
	tap: { roll: number; seat: number; move: Decision };
	undo: { roll: number };
	again: Nothing;
	pace: { seconds: number | null; paused: boolean };
	lock: { locked: boolean };
	add: { name: string };
	rename: { id: number; name: string };
	remove: { id: number };
	"hand-over": { id: number };
	leave: Nothing;
}

type CommandRoutes = {
	[Name in keyof Commands as `POST page/together/{code}/${Name}`]: Send<Commands[Name]>;
};

declare module "../net/routes.js" {
	interface Routes extends CommandRoutes {
		"POST page/together/screen": Send<
			Game & { names: string[]; real_dice: boolean; again?: string },
			Made
		>;
		"POST page/together/devices": Send<Game & { name?: string; seconds: number | null }, Made>;
		"POST page/together/names": Send<{ text: string } & Partial<Picks>, Preview>;
		"POST page/together/{code}/close": Send<Nothing, Nothing>;
		"GET page/together/{code}/how": Ask<{ how: string[]; dice: string | null }>;
		"GET page/classes": Ask<Classes>;
		"POST page/classes/{id}/lesson": Send<
			{ pool?: number },
			{ about: string; charts: Chart[]; pools: string[]; pool: number }
		>;
		"GET page/classes/{id}/csv": Ask<{ file: string; text: string }>;
		"POST page/classes/{id}/forget": Send<Nothing, Nothing>;
	}
}

// Everything that the page sends and receives. tests/page/test_shapes.py holds a running server's
// answers to these types, field for field.

export type Move = "roll" | "hold";
export type Mood = "calm" | "happy" | "sad" | "worried";
export type Outcome = "gain" | "bust" | "wipe" | "half" | "bank";
export type Face = number | "double" | "bank" | "half" | "bust" | "wipe";

export interface Remark {
	seat: number;
	mood: Mood;
	text: string;
	act: "gloat" | "sweat" | "sulk" | null;
}

/** `next` is the seat to move afterwards. One step's events share a `seq`. */
export type GameEvent = {
	seq: number;
	seat: number;
	next: number;
	text: string;
	/** The same in fewer words, to be said aloud. */
	spoken?: string;
	remark?: Remark;
	/** How much is at stake afterwards, from 1 to 3. */
	tension?: number;
	/** A big bank, or with no `cheer` a big loss. `size` is 2 or 3. */
	swing?: { size: number; points: number; cheer: string | null };
} & (
	| { event: "roll_off"; dice: number[]; fingerprint: string | null; tie?: true }
	| {
			event: "start";
			id: string;
			players: string[];
			scores: number[];
			turn: number;
			rules: string;
			goal: number;
			source: string;
			faces?: (Face[] | null)[];
			fingerprint: string | null;
	  }
	| {
			event: "roll";
			dice: number[];
			outcome: Outcome;
			turn: number;
			scores: number[];
			lost?: number;
			face?: Face;
	  }
	| { event: "hold"; scores: number[] }
	| { event: "undo" | "correct"; turn: number; scores: number[] }
	| { event: "hint" }
	| { event: "handover"; bot: string | null }
	| { event: "win"; scores: number[] }
);

export interface Seat {
	id: number;
	/** The drawing: "pig", "robot" or a monster's name. */
	look: string;
	bot: string | null;
	/** Which coat and hat. No two seats have the same. */
	pig: number;
	estimate: boolean;
	/** As set in a lobby. */
	head_start: number;
	/** What this seat rolls, unless that is the usual dice. */
	die?: Face[];
	/** Whether they chose it in the lobby. */
	own_die?: boolean;
}

/** The dice of a game. One with two sides is a coin. */
export interface DiceKind {
	dice: number;
	sides: number;
	coin: boolean;
	bust: number[];
	/** With these, a roll is a place in the list, from 1. */
	faces?: Face[];
}

/** All of the rules but the goal, under the keys of a house-rules file. */
export interface UsualHouse {
	dice: number;
	sides: number;
	bust: number[];
	/** By faces, as in "6,6". */
	special: Record<string, number | "bust" | "wipe">;
	must_roll: boolean;
	roll_off: boolean;
	doubles_force_roll: boolean;
}

/** With `faces`, it has nothing else about the dice. */
export type House = Partial<UsualHouse> & { faces?: Face[] };

/** What a game with real dice waits for. */
export interface PadState {
	seat: number;
	/** How many faces to enter; none while a bot chooses. */
	dice: number;
	/** Set when the dice are not a person's own choice to roll. */
	prompt: string | null;
	/** During a roll-off, each seat's face in this round. */
	roll_off: (number | null)[] | null;
}

interface RoomFields {
	code: string;
	seq: number;
	players: string[];
	host: number | null;
	rules: string;
	goal: number;
	scores: number[];
	turn: number;
	events: GameEvent[];
}

interface PageFields extends DiceKind {
	/** "Roll", or with a coin "Flip". */
	verb: string;
	shared: boolean;
	level: number | null;
	levels: number;
	swapped: boolean;
	label: string;
	real: boolean;
	full: boolean;
	fair: boolean;
	note: string | null;
	hints: boolean;
	seats: Seat[];
	away: number[];
	/** The seat to move, once it has kept everyone waiting. */
	slow: number | null;
	/** Whether the host has kept everyone waiting, so that anyone may start. */
	host_idle: boolean;
}

export interface LobbyState extends RoomFields {
	status: "waiting";
	seat: null;
	winner: null;
	fingerprint: null;
	page: PageFields & {
		game: null;
		title: null;
		house: House | null;
		about: string[];
		why: string | null;
	};
}

interface GameFields extends RoomFields {
	seat: number;
	/** Real dice have none. */
	fingerprint: string | null;
	page: PageFields & {
		pad: PadState | null;
		game: string;
		title: string;
		can_hold: boolean;
		tension: number;
		/** Whether a hint now would lower the stars that this game can win. */
		hint_costs: boolean;
		/** The seat that may take back its hold. */
		undo: number | null;
		stand_ins: number[];
		/** The ids of those who will be in the next game. */
		latecomers: number[];
		remark: Remark | null;
	};
}

export type FinishedState = GameFields & { status: "over"; winner: number };
export type GameState = (GameFields & { status: "playing"; winner: null }) | FinishedState;
export type RoomState = LobbyState | GameState;

export interface Preset {
	name: string;
	label: string;
	blurb: string;
	house: UsualHouse;
	goal: number;
	dice: number;
	coin: boolean;
}

export interface Bot {
	bot: string;
	name: string;
	title: string;
	look: string;
	perfect: boolean;
}

export interface Catalogue {
	presets: Preset[];
	bots: Bot[];
	players: [fewest: number, most: number];
	max_goal: number;
	max_dice: number;
	max_sides: number;
	how: string[];
}

export interface ChosenRules {
	rules: string;
	goal: number;
	/** Laid over the preset. */
	house?: House;
}

export interface RulesForm extends ChosenRules {
	fair: boolean;
}

export interface Rung {
	level: number;
	name: string;
	title: string;
	look: string;
	unlocked: boolean;
	stars: number;
}

export interface Player {
	name: string;
	pig: number;
	removable: boolean;
	/** The ids of the things that their pig has earned. */
	prizes: string[];
	/** Their latest daily game that counted, and the streak that it made. */
	daily: { date: string; streak: number } | null;
	/** The level that Play starts. */
	next: number;
	rungs: Rung[];
}

export interface ListedGame {
	/** A lobby has no id, and a game whose room is gone no code. */
	id: string | null;
	code: string | null;
	shared: boolean;
	status: RoomState["status"];
	players: { name: string; look: string; pig: number }[];
	scores: number[];
	winner: number | null;
	level: number | null;
	stars: number | null;
	rules: string;
	/** The date of a daily game. */
	daily: string | null;
	swapped: boolean;
	deletable: boolean;
	/** Seconds since 1970. */
	touched: number;
	/** The id of this browser's seat in a shared room. */
	member: number | null;
	left: boolean;
	/** Whether a shared room is waiting for this browser's move; and in words, how it stands. */
	yours: boolean;
	note: string | null;
}

export interface Result {
	next_level: number | null;
	stars: number | null;
	lines: string[];
	ending: string[];
	/** What the choices gave away, for the review. */
	figures: string[];
	reviewable: boolean;
	/** Whether the review is quick enough to fetch unasked, for its verdicts. */
	judged: boolean;
	daily: string | null;
}

export interface Review {
	exact: boolean;
	summary: string;
	totals: string;
	/** For each move, each player's chance of winning. */
	chart: number[][];
	players: { name: string; luck: number; lost: number; verdict: string }[];
	turning_points: { number: number; seat: number; text: string }[];
	mistakes: string[];
	puzzles: { text: string; roll: string; hold: string }[];
}

export interface Tally {
	name: string;
	faces: number[];
	rolls: number;
	busts: number;
	expected: number;
	text: string;
}

export interface DiceCheck {
	ok: boolean;
	verdict: string;
	tallies: Tally[];
	can_swap: boolean;
	/** The exported record, which the page saves whole and otherwise hardly reads. */
	record: {
		id: string;
		dice: { fingerprint: string | null; secret: string | null; [field: string]: unknown };
		[field: string]: unknown;
	};
}

/** The answer to any request that fails. */
export interface Refusal {
	error: string;
	message: string;
}

export type FeedMessage = RoomState | { pong: true };

export type Ask<Answer> = { body: undefined; answer: Answer };
type Post<Body, Answer> = { body: Body; answer: Answer };
type Command<Body = Record<string, never>> = Post<Body, RoomState>;
type Players = { players: Player[] };
type Opened = { code: string; token: string };

export interface Routes {
	"GET page/catalogue": Ask<Catalogue>;
	"POST page/browser": Ask<{ token: string }>;
	"GET page/players": Ask<Players>;
	"POST page/players": Post<{ name: string; pig?: number }, Players>;
	"POST page/players/rename": Post<{ name: string; to: string }, Players>;
	"POST page/players/remove": Post<{ name: string }, Players>;

	"POST page/rules": Post<ChosenRules, { how: string[]; rolls: string[] }>;
	"POST page/challenges": Post<{ name: string; level?: number }, Opened>;
	"POST page/games": Post<
		RulesForm & {
			real?: boolean;
			players: {
				name: string;
				bot?: string;
				head_start?: number;
				pig?: number;
				die?: Face[] | null;
			}[];
		},
		Opened
	>;
	"POST page/games/list": Post<
		{ before?: number; shared?: boolean },
		{
			games: ListedGame[];
			more: boolean;
			/** The app could not ask its server, so no shared game is here. */
			offline?: true;
		}
	>;
	"GET page/games/{id}": Ask<FinishedState>;
	"GET page/games/{id}/result": Ask<Result>;
	"GET page/games/{id}/review": Ask<Review>;
	"GET page/games/{id}/dice": Ask<DiceCheck>;
	"POST page/games/{id}/undo": Post<Record<string, never>, Opened>;
	"POST page/games/{id}/again": Post<{ how: "rematch" | "swap" }, Opened>;
	"POST page/games/{id}/delete": Post<{ today: string }, Record<string, never>>;

	"POST api/rooms": Post<{ name: string }, Opened & { seat: number; id: number }>;
	"GET api/rooms/{code}": Ask<RoomState>;
	"POST api/rooms/{code}/seats": Post<
		{ name: string } | { bot: string },
		{ seat: number; id: number; token?: string }
	>;
	"POST api/rooms/{code}/start": Command;
	"POST api/rooms/{code}/moves": Command<
		{ seq: number; move: Move } | { roll: number; move: "stay" | "hold" }
	>;

	"POST page/rooms/{code}/join": Post<{ name: string; pig?: number }, { booked: number | null }>;
	"POST page/rooms/{code}/claim": Post<
		{ browser: string; pig?: number; visit: boolean },
		{ id: number; room: RoomState }
	>;
	"POST page/rooms/{code}/rename": Command<{ name: string }>;
	"POST page/rooms/{code}/abandon": Command;
	"POST page/rooms/{code}/rules": Command<RulesForm & { head_starts?: Record<string, number> }>;
	"POST page/rooms/{code}/die": Command<{ id: number; die: Face[] | null }>;
	"POST page/rooms/{code}/enter": Command<{ seq: number; dice: number[] }>;
	"POST page/rooms/{code}/remove": Command<{ id: number }>;
	"POST page/rooms/{code}/undo": Command<{ seq: number }>;
	"POST page/rooms/{code}/hand-over": Command<{ seat: number }>;
	"POST page/rooms/{code}/take-back": Command;
	"POST page/rooms/{code}/leave": Command;
	"POST page/rooms/{code}/again": Command<{ how: "rematch" | "swap" | "lobby" }>;
	"POST page/rooms/{code}/hint": Post<
		{ seq: number },
		{ best: Move; exact: boolean; simple: string; text: string; seq: number }
	>;
	"GET page/rooms/{code}/how": Ask<{ how: string[] }>;
	"GET page/rooms/{code}/invitation": Ask<{
		link: string;
		/** The big screen's address. For whoever made the room, it ends in a secret. */
		screen: string;
		reachable: boolean;
		qr: { size: number; path: string };
	}>;
	"GET page/rooms/{code}/result": Ask<Result>;
	"GET page/rooms/{code}/review": Ask<Review>;
	"GET page/rooms/{code}/dice": Ask<DiceCheck>;
}

export type Route = keyof Routes;
export type Body<R extends Route> = Routes[R]["body"];
export type Answer<R extends Route> = Routes[R]["answer"];

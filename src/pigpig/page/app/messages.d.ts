// What the page and the app's workers say to each other.

/** A method of `Host`, in `pigpig/app/host.py`, and its arguments. */
export type Question =
	| [name: "call", method: string, path: string, token: string, body: string]
	| [name: "follow", feed: number, code: string, token: string, language: string];

export type ToPython =
	| { kind: "ask"; id: number; question: Question }
	| { kind: "unfollow"; feed: number }
	| { kind: "worked"; id: number; outcome?: Uint8Array };

export type FromPython =
	| { kind: "answer"; id: number; answer: string }
	| { kind: "post"; feed: number; message: string | number }
	| { kind: "work"; id: number; topic: number; job: Uint8Array }
	| { kind: "stop job"; id: number }
	| { kind: "waiting"; id: number; topic?: number }
	| { kind: "storing"; is: boolean }
	| { kind: "ready" }
	| { kind: "failed" };

/** The fraction done, and at last the outcome; or nothing, after a failure. */
export type FromJob = number | Uint8Array | null;

// The routes of "Make a die".

import type { Face } from "./routes.js";

export interface Shelf {
	name: string;
	kept: Face[][];
	/** The plain die comes first. */
	ready: { name: string; faces: Face[] }[];
	effects: Record<Exclude<Face, number> | "number", string>;
	faces: [fewest: number, most: number];
	max_face: number;
	/** Of the race in which a die's worth is measured. */
	goal: number;
}

type Change = { body: { name: string; faces: Face[] }; answer: Shelf };

declare module "./routes.js" {
	interface Routes {
		"POST page/dice": { body: { name: string }; answer: Shelf };
		"POST page/dice/keep": Change;
		"POST page/dice/remove": Change;
		"POST page/dice/read": {
			body: { faces: Face[] | string };
			answer: { faces: Face[]; risk: string };
		};
		"POST page/dice/worth": { body: { faces: Face[] }; answer: { chance: number; text: string } };
		/** The server's address, as other devices reach it. The app has no such route. */
		"GET page/address": { body: undefined; answer: { home: string; reachable: boolean } };
	}
}

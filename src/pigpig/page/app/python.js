// The page's end of the worker that Python runs in. Loading this module starts that worker,
// except in a shared room, which needs none.

/** @import { FromJob, FromPython, Question, ToPython } from "./messages.js" */
import { Failure } from "../net/failure.js";
import { atRooms, hasRooms } from "../net/where.js";
import { _ } from "../ui/language.js";

const RECONNECT = 1012;

/** What the page may want to show. It fires "change", and "over" when a game ends. */
export const state = Object.assign(new EventTarget(), {
	/** Whether Python has started. */
	ready: false,
	/** Whether moves reach the browser's store. */
	storing: true,
	/** Each wait for a job, and the address that waits. @type {Map<number, {topic: number, place: string}>} */
	waits: new Map(),
	/** The slow jobs, and how far each has got. @type {Map<number, {worker: Worker, topic: number, done: number}>} */
	jobs: new Map(),
	/** The calls that are not answered yet. @type {Map<number, (answer?: string) => void>} */
	calls: new Map(),
});

/** Each feed's listener. @type {Map<number, (message: string | number) => void>} */
export const feeds = new Map();

/** @param {Partial<typeof state>} [news] */
const change = (news) => Object.assign(state, news).dispatchEvent(new Event("change"));

/** @type {Worker | undefined} */
let worker = hasRooms && atRooms() ? undefined : start();
let asked = 0;
/** The address of the game that was last on screen. */
let lastGame = "";

function start() {
	const started = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
	started.onmessage = ({ data }) => hear(data);
	started.onerror = stop;
	return started;
}

export function wake() {
	worker ??= start();
}

/** After a failure. The next call starts Python afresh, from what is stored. */
function stop() {
	if (worker) worker.onmessage = worker.onerror = null;
	worker?.terminate();
	worker = undefined;
	for (const id of state.jobs.keys()) endJob(id);
	for (const settle of state.calls.values()) settle();
	state.calls.clear();
	state.waits.clear();
	change();
	for (const listener of feeds.values()) listener(RECONNECT);
}

/** @param {FromPython} message */
function hear(message) {
	switch (message.kind) {
		case "answer":
			state.calls.get(message.id)?.(message.answer);
			return state.calls.delete(message.id);
		case "ready":
			return change({ ready: true });
		case "post":
			return feeds.get(message.feed)?.(message.message);
		case "work":
			return work(message.id, message.topic, message.job);
		case "stop job":
			return endJob(message.id);
		case "waiting":
			return noteWait(message.id, message.topic);
		case "storing":
			return change({ storing: message.is });
		case "failed":
			return stop();
	}
}

/** @param {number} id @param {number} [topic] With none, the wait is over. */
function noteWait(id, topic) {
	// A wait that no call is behind is a bot's, and its game may have just been left.
	const place = state.calls.size ? location.hash : lastGame;
	if (topic === undefined) state.waits.delete(id);
	else state.waits.set(id, { topic, place });
	change();
}

/** Do a job in a worker that ends with it, and so gives its memory back.
 * @param {number} id @param {number} topic @param {Uint8Array} job */
function work(id, topic, job) {
	const other = new Worker(new URL("./job.js", import.meta.url), { type: "module" });
	const running = { worker: other, topic, done: 0 };
	/** @param {MessageEvent<FromJob>} news */
	other.onmessage = ({ data }) => {
		if (typeof data !== "number") return endJob(id, data ?? undefined);
		running.done = data;
		change();
	};
	other.onerror = () => endJob(id);
	other.postMessage(job);
	state.jobs.set(id, running);
	change();
}

/** @param {number} id @param {Uint8Array} [outcome] */
function endJob(id, outcome) {
	state.jobs.get(id)?.worker.terminate();
	state.jobs.delete(id);
	tell({ kind: "worked", id, outcome });
	change();
}

/** @param {ToPython} message */
export const tell = (message) => worker?.postMessage(message);

/**
 * Ask Python. Throws a `Failure` only if Python itself has failed.
 * @param {Question} question
 * @returns {Promise<{status: number, json: string}>}
 */
export async function ask(...question) {
	wake();
	if (question[0] === "follow") lastGame = location.hash;
	/** @type {string | undefined} */
	const answer = await new Promise((settle) => {
		state.calls.set(++asked, settle);
		tell({ kind: "ask", id: asked, question });
	});
	if (answer) return { status: Number(answer.slice(0, 3)), json: answer.slice(4) };
	const message = _("Pig Pig has not finished loading. Check the Wi-Fi and try again.");
	throw new Failure(0, { error: "offline", message });
}

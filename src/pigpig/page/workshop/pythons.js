// The workshop's two workers, and the passing of messages between them.

/** @import { Course, Order } from "./shapes.js" */
import { wait } from "../ui/motion.js";
import { WalledWorker } from "./wall.js";

const TICK = 250; // Milliseconds. Ticks are counted, so that a laptop's sleep is not held against a bot.
const SILENT_TICKS = 32; // Python stops most loops itself, and sooner.
const GRACE = 600; // Milliseconds that an unwanted call may go on, since a new worker takes longer.
const LONGEST = 2 ** 24; // Characters in a reply. The largest table has 11 million.

/** Python did not start, or the judge broke down. */
export class Unavailable extends Error {}

/** A worker that takes one call at a time, and is started again if it has been ended. */
class Python {
	/** @type {Worker | WalledWorker | undefined} */
	#worker;
	/** @type {Promise<unknown> | undefined} */
	#started;
	/** @type {((message: {reply?: unknown, failed?: string}) => void) | undefined} */
	#hear;
	#silence = 0;

	/** @param {"judge" | "runner"} name */
	constructor(name) {
		this.name = name;
	}

	start() {
		if (!this.#worker) {
			const address = new URL("./judge.js", import.meta.url);
			this.#worker =
				this.name === "judge" ? new Worker(address, { type: "module" }) : new WalledWorker();
			this.#worker.onmessage = (/** @type {MessageEvent} */ { data }) => {
				this.#silence = 0;
				if (data?.failed && this.name === "judge") console.error(data.failed);
				if (data?.reply || data?.failed) this.#hear?.({ reply: data.reply, failed: "crashed" });
			};
			this.#worker.onerror = () => this.end("crashed");
			this.#started = this.#next();
			this.#started.catch(() => {}); // Whoever calls next finds out.
		}
		return this.#started;
	}

	/** The reply, as JSON. Rejects if the worker fails or is ended. @param {unknown[]} message */
	async call(message) {
		await this.start();
		this.#worker?.postMessage(JSON.stringify(message));
		this.#silence = 0;
		const count = () => ++this.#silence > SILENT_TICKS && this.end("stuck");
		const watch = this.name === "runner" ? setInterval(count, TICK) : undefined;
		return this.#next().finally(() => clearInterval(watch));
	}

	/** @param {string} why */
	end(why) {
		this.#worker?.terminate();
		this.#worker = undefined;
		this.#hear?.({ failed: why });
	}

	/** @returns {Promise<string>} */
	#next() {
		return new Promise((resolve, reject) => {
			this.#hear = ({ reply, failed }) => {
				this.#hear = undefined;
				if (typeof reply === "string" && reply.length <= LONGEST) return resolve(reply);
				this.end("");
				reject(new Unavailable(failed));
			};
		});
	}
}

const [judge, runner] = [new Python("judge"), new Python("runner")];
/** The job under way. Each waits for the last, so that no reply reaches the wrong one. */
let queue = Promise.resolve();
/** @type {Course | undefined} */
let known;

/** The steps and the monsters. This also gets both workers ready. */
export async function course() {
	runner.start();
	judge.start();
	await inTurn(async () => {
		known ??= JSON.parse(await judge.call(["course"]));
	});
	return /** @type {Course} */ (known);
}

export function endWorkers() {
	for (const python of [judge, runner]) python.end("left");
}

/**
 * Give the judge a job, and follow its orders to the end, or until `signal` is aborted.
 * @param {unknown[]} job
 * @param {AbortSignal} signal
 * @param {(order: Order) => unknown} follow Does any order that is not for the bot, and gives its reply.
 */
export function work(job, signal, follow) {
	const stopped = new Promise((done) => signal.addEventListener("abort", done));
	return inTurn(async () => {
		let message = job;
		while (!signal.aborted) {
			/** @type {Order | null} */
			const order = JSON.parse(await judge.call(message));
			if (!order || signal.aborted) return;
			message = order.bot
				? await askBot(order.bot, signal)
				: ["reply", (await Promise.race([follow(order), stopped])) ?? null];
		}
	}).catch((error) => {
		if (!signal.aborted) throw error;
	});
}

/** @param {() => Promise<void>} job */
function inTurn(job) {
	const turn = queue.then(job);
	queue = turn.catch(() => {});
	return turn;
}

/**
 * The next message for the judge. The runner's reply goes in unread, since the judge checks it.
 * @param {unknown[]} message
 * @param {AbortSignal} signal
 */
async function askBot(message, signal) {
	await runner.start();
	if (signal.aborted) return [];
	let answered = false;
	const hurry = () => wait(GRACE).then(() => answered || runner.end("unwanted"));
	signal.addEventListener("abort", hurry);
	try {
		return ["answered", await runner.call(message)];
	} catch (error) {
		if (!(error instanceof Unavailable)) throw error;
		if (error.message !== "left") runner.start();
		return ["lost", error.message];
	} finally {
		answered = true;
		signal.removeEventListener("abort", hurry);
	}
}

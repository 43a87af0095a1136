// The workshop's two workers, and the passing of messages between them.

/** @import { Course, Order } from "./shapes.js" */
import { wait } from "../ui/motion.js";

const TICK = 250; // Milliseconds. Ticks are counted, so that a laptop's sleep is not held against a bot.
const SILENT_TICKS = 32; // Python stops most loops itself, and sooner.
const GRACE = 600; // Milliseconds that an unwanted call may go on, since a new worker takes longer.

/** Python did not start, or the judge broke down. */
export class Unavailable extends Error {}

/** A worker that takes one call at a time, and is started again if it has been ended. */
class Python {
	/** @type {Worker | undefined} */
	#worker;
	/** @type {Promise<unknown> | undefined} */
	#started;
	/** @type {((message: {reply?: string, failed?: string}) => void) | undefined} */
	#hear;
	#silence = 0;

	/** @param {"judge" | "runner"} name */
	constructor(name) {
		this.name = name;
	}

	start() {
		if (!this.#worker) {
			const address = new URL("./worker.js", import.meta.url);
			this.#worker = new Worker(address, { type: "module", name: this.name });
			this.#worker.onmessage = ({ data }) => {
				this.#silence = 0;
				if (data.reply || data.failed) this.#hear?.(data);
			};
			this.#worker.onerror = () => this.end("crashed");
			this.#started = this.#next();
			this.#started.catch(() => {}); // Whoever calls next finds out.
		}
		return this.#started;
	}

	/** Rejects if the worker fails or is ended. @param {unknown[]} message */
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

	/** @returns {Promise<any>} */
	#next() {
		return new Promise((resolve, reject) => {
			this.#hear = ({ reply, failed }) => {
				this.#hear = undefined;
				if (reply) return resolve(JSON.parse(reply));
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
		known ??= await judge.call(["course"]);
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
			const order = await judge.call(message);
			if (!order || signal.aborted) return;
			const reply = order.bot ? askBot(order.bot, signal) : Promise.race([follow(order), stopped]);
			message = ["reply", (await reply) ?? null];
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

/** @param {unknown[]} message @param {AbortSignal} signal */
async function askBot(message, signal) {
	await runner.start();
	if (signal.aborted) return;
	let answered = false;
	const hurry = () => wait(GRACE).then(() => answered || runner.end("unwanted"));
	signal.addEventListener("abort", hurry);
	try {
		return await runner.call(message);
	} catch (error) {
		if (!(error instanceof Unavailable)) throw error;
		if (error.message !== "left") runner.start();
		return { lost: error.message };
	} finally {
		answered = true;
		signal.removeEventListener("abort", hurry);
	}
}

// The worker in which the game's Python runs. It gives that the `Device` of `pigpig/app/device.py`.

/** @import { PyodideAPI } from "pyodide" */
/** @import { FromPython, ToPython } from "./messages.js" */
import { loadPython } from "./runtime.js";
import { dropSnapshot } from "./snapshot.js";
import * as store from "./store.js";

/** @param {FromPython} message */
const tell = (message) => postMessage(message);

const otherTabs = new BroadcastChannel("pigpig");
/** @type {Map<number, (outcome?: Uint8Array) => void>} */
const jobs = new Map();
/** Unknown at first: the page may have heard from a worker that failed. @type {boolean | undefined} */
let storing;

/** @param {boolean} is */
function setStoring(is) {
	if (is !== storing) tell({ kind: "storing", is });
	storing = is;
}

function readPages() {
	return store.readPages().catch(() => {
		setStoring(false);
		return [];
	});
}

/** Read while Python starts. @type {ReturnType<typeof readPages> | undefined} */
let firstRead = readPages();

/** @param {string} path */
const nameOf = (path) => path.slice(path.lastIndexOf("/") + 1);

/** @param {PyodideAPI} pyodide */
const deviceFor = ({ FS }) => ({
	overtaken: store.overtaken,

	/** @param {string} path */
	async restore(path) {
		const pages = await (firstRead ?? readPages());
		firstRead = undefined;
		const file = FS.open(path, "w");
		for (const [number, page] of pages.reverse()) {
			FS.write(file, page, 0, page.length, number * page.length);
		}
		FS.close(file);
	},

	/** @param {string} path @param {Iterable<number>} numbers @param {number} size */
	async store(path, numbers, size) {
		const file = FS.open(path, "r");
		/** @type {[number, Uint8Array][]} */
		const pages = Array.from(numbers, (number) => [number, new Uint8Array(size)]);
		for (const [number, page] of pages) FS.read(file, page, 0, size, number * size);
		FS.close(file);
		try {
			if (!(await store.writePages(pages))) return "overtaken";
		} catch {
			setStoring(false);
			return "failed";
		}
		setStoring(true);
		otherTabs.postMessage("stored");
		return "stored";
	},

	/** @param {string} path */
	async restore_table(path) {
		const table = await store.readTable(nameOf(path)).catch(() => undefined);
		if (table) FS.writeFile(path, table);
		return Boolean(table);
	},

	/** @param {string} path */
	store_table: (path) => store.writeTable(nameOf(path), FS.readFile(path)).catch(() => {}),

	/** @param {string} tag */
	catalogue: (tag) =>
		fetch(new URL(`../languages/${encodeURIComponent(tag)}.python.json`, import.meta.url))
			.then((answer) => (answer.ok ? answer.text() : undefined))
			.catch(() => undefined),

	// The page starts the other worker: not every browser serves a worker's worker offline.
	/** @param {number} id @param {number} topic @param {import("pyodide/ffi").PyProxy} job */
	elsewhere: (id, topic, job) =>
		new Promise((resolve) => {
			jobs.set(id, resolve);
			tell({ kind: "work", id, topic, job: job.toJs() });
		}),

	/** @param {number} id */
	stop_job: (id) => tell({ kind: "stop job", id }),

	/** @param {number} id @param {number | undefined} topic */
	waiting: (id, topic) => tell({ kind: "waiting", id, topic }),

	/** @param {number} feed @param {string | number} message */
	post: (feed, message) => tell({ kind: "post", feed, message }),
});

const started = loadPython("game").then((pyodide) =>
	pyodide.pyimport("pigpig.app.host").Host(deviceFor(pyodide)),
);

/** @param {ToPython} message */
async function handle(message) {
	const host = await started;
	if (message.kind === "unfollow") host.unfollow(message.feed);
	else if (message.kind === "worked") {
		jobs.get(message.id)?.(message.outcome);
		jobs.delete(message.id);
	} else {
		const [name, ...given] = message.question;
		tell({ kind: "answer", id: message.id, answer: await host[name](...given) });
	}
}

/** @param {unknown} error */
async function fail(error) {
	console.error(error);
	await dropSnapshot(); // In case that was the cause, which would come back at every launch.
	tell({ kind: "failed" });
}

started.then(() => tell({ kind: "ready" }), fail);
self.onmessage = ({ data }) => handle(data).catch(fail);
// A game on screen follows the other tab. If this fails, the next call says why.
otherTabs.onmessage = () => started.then((host) => host.catch_up()).catch(console.error);

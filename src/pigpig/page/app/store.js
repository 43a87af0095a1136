// What the app keeps in IndexedDB: the database's pages by number, and solved tables by name.
// Each write gives the pages a new version, and is refused unless it follows on from the last.

const MOST_TABLES = 40;

/** @type {Promise<IDBDatabase> | undefined} */
let connection;
/** The version that this worker's copy was made from. @type {string | undefined} */
let version;

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const result = (request) =>
	new Promise((resolve, reject) => {
		request.onsuccess = () => resolve(request.result);
		request.onerror = () => reject(request.error);
	});

async function connect() {
	const request = indexedDB.open("pigpig", 1);
	request.onupgradeneeded = () => {
		for (const name of ["pages", "version"]) request.result.createObjectStore(name);
		request.result.createObjectStore("tables", { keyPath: "name" }).createIndex("at", "at");
	};
	const database = await result(request);
	database.onversionchange = () => database.close();
	return database;
}

/**
 * Do some work in one transaction, and wait until that is on disk. After a failure it tries once
 * more on a new connection, since Safari drops a connection while the app is in the background.
 * @template T
 * @param {string[]} names
 * @param {IDBTransactionMode} mode
 * @param {(...stores: IDBObjectStore[]) => Promise<T>} work
 * @returns {Promise<T>}
 */
async function transact(names, mode, work, again = true) {
	connection ??= connect();
	const used = connection;
	/** @type {IDBTransaction | undefined} */
	let open;
	try {
		const transaction = (await used).transaction(names, mode, { durability: "strict" });
		open = transaction;
		const ended = new Promise((resolve, reject) => {
			transaction.oncomplete = resolve;
			transaction.onabort = () => {
				open = undefined;
				reject(transaction.error);
			};
		});
		const stores = names.map((name) => transaction.objectStore(name));
		return (await Promise.all([work(...stores), ended]))[0];
	} catch (error) {
		try {
			open?.abort(); // Or the writes before the one that threw would be kept.
		} catch {}
		if (connection === used) connection = undefined;
		used.then((database) => database.close()).catch(() => {});
		if (again) return transact(names, mode, work, false);
		throw error;
	}
}

/** Whether another tab has written since this one last read or wrote. */
export async function overtaken() {
	try {
		return version !== (await transact(["version"], "readonly", (now) => result(now.get(0))));
	} catch {
		return false;
	}
}

/** The database's pages, by number. @returns {Promise<[number, Uint8Array][]>} */
export async function readPages() {
	version = undefined; // If they cannot be read, nothing may be written over them.
	const [found, numbers, pages] = await transact(["version", "pages"], "readonly", (now, all) =>
		Promise.all([result(now.get(0)), result(all.getAllKeys()), result(all.getAll())]),
	);
	version = found;
	return pages.map((page, n) => [Number(numbers[n]), page]);
}

/** Write these pages, unless another tab has written first. @param {[number, Uint8Array][]} pages */
export async function writePages(pages) {
	const next = crypto.getRandomValues(new Uint32Array(3)).join();
	const written = await transact(["version", "pages"], "readwrite", async (now, all) => {
		if (version !== (await result(now.get(0)))) return false;
		for (const [number, page] of pages) all.put(page, number);
		now.put(next, 0);
		now.transaction.commit(); // Or it would first wait to hear of each page.
		return true;
	});
	if (written) version = next;
	return written;
}

/** @param {string} name @returns {Promise<Uint8Array | undefined>} */
export const readTable = async (name) =>
	(await transact(["tables"], "readonly", (tables) => result(tables.get(name))))?.bytes;

/** Keep a table, and drop the oldest. @param {string} name @param {Uint8Array} bytes */
export const writeTable = (name, bytes) =>
	transact(["tables"], "readwrite", async (tables) => {
		tables.put({ name, bytes, at: Date.now() });
		const names = await result(tables.index("at").getAllKeys());
		for (const old of names.slice(0, -MOST_TABLES)) tables.delete(old);
	});

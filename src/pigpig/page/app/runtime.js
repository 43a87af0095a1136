// Starts Python in a worker. Only the built app has the folder `python/`.

/** @import { PyodideAPI, PyodideConfig } from "pyodide" */
import { dropSnapshot, readSnapshot } from "./snapshot.js";

const FOLDER = new URL("../../python/", import.meta.url).href;
const WASM = `${FOLDER}pyodide.asm.wasm`;
const LIBRARY = "/library.zip";

/**
 * @param {"game" | "whole"} library What the game imports, or everything that there is.
 * @param {Partial<PyodideConfig>} [options] With none, the game's starts from its snapshot.
 * @returns {Promise<PyodideAPI>}
 */
export async function loadPython(library, options) {
	// Pyodide would fetch these one after another, and wait for ever for any that failed.
	/** @type {[typeof import("pyodide"), any, any, WebAssembly.Module, Uint8Array, ArrayBuffer | void]} */
	const [{ loadPyodide }, glue, built, wasm, archive, snapshot] = await Promise.all([
		import(`${FOLDER}pyodide.js`),
		import(`${FOLDER}pyodide.asm.js`),
		import(`${FOLDER}built.js`),
		compiled(WASM),
		unpacked(`${FOLDER}${library}.bin`),
		library === "game" && !options ? readSnapshot() : undefined,
	]);
	/** @param {Partial<PyodideConfig>} [more] */
	const start = async (more) => {
		const pyodide = await withModule(wasm, () =>
			loadPyodide({
				indexURL: FOLDER,
				lockFileContents: built.lockFile,
				createPyodideModule: glue.default,
				stdLibURL: URL.createObjectURL(new Blob()),
				fsInit: async (FS) => FS.writeFile(LIBRARY, archive, { canOwn: true }),
				...more,
				env: { PYTHONPATH: LIBRARY, PIGPIG_HOME: "/pigpig", ...more?.env },
			}),
		);
		pyodide.pyimport("pigpig.app.tables").unpack_presets();
		return pyodide;
	};
	if (!snapshot) return start(options);
	try {
		return await start({ _loadSnapshot: snapshot });
	} catch (error) {
		console.warn(error);
		await dropSnapshot();
		return await start();
	} finally {
		// Pyodide still holds it. This takes it away, and where the browser can, frees it at once.
		structuredClone(snapshot, { transfer: [snapshot] }).transfer?.(0);
	}
}

/** Browsers insist on a content type that some file hosts do not know. @param {string} address */
async function compiled(address) {
	const headers = { "Content-Type": "application/wasm" };
	const response = await fetch(address);
	const typed = response.headers.get("Content-Type") === headers["Content-Type"];
	return WebAssembly.compileStreaming(typed ? response : new Response(response.body, { headers }));
}

/** @param {string} address Of a gzipped file. */
async function unpacked(address) {
	const { body } = await fetch(address);
	const plain = new Response(body?.pipeThrough(new DecompressionStream("gzip")));
	return new Uint8Array(await plain.arrayBuffer());
}

/**
 * Pyodide has no option for a module that is compiled already, so its own request is answered here.
 * @param {WebAssembly.Module} module
 * @param {() => Promise<PyodideAPI>} load
 */
async function withModule(module, load) {
	const [usualFetch, usualInstantiate] = [fetch, WebAssembly.instantiateStreaming];
	self.fetch = async (what, how) => (`${what}` === WASM ? new Response() : usualFetch(what, how));
	try {
		return await new Promise((resolve, reject) => {
			WebAssembly.instantiateStreaming = async (_, imports) => {
				const instance = WebAssembly.instantiate(module, imports);
				instance.catch(reject);
				return { module, instance: await instance };
			};
			load().then(resolve, reject);
		});
	} finally {
		self.fetch = usualFetch;
		WebAssembly.instantiateStreaming = usualInstantiate;
	}
}

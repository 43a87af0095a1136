// Starts Python in a worker. Only the built app has the folder `python/`.

/** @import { PyodideAPI, PyodideConfig } from "pyodide" */
import { startPyodide, unpacked } from "./pyodide.js";
import { dropSnapshot, readSnapshot } from "./snapshot.js";

const FOLDER = new URL("../../python/", import.meta.url).href;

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
		compiled(`${FOLDER}pyodide.asm.wasm`),
		fetch(`${FOLDER}${library}.bin`).then(unpacked),
		library === "game" && !options ? readSnapshot() : undefined,
	]);
	const parts = {
		loadPyodide,
		glue: glue.default,
		lockFile: built.lockFile,
		wasm,
		library: archive,
	};
	/** @param {Partial<PyodideConfig>} [more] */
	const start = async (more) => {
		const pyodide = await startPyodide(parts, more);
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

// A worker that makes Python's snapshot, and ends. Pyodide calls snapshots experimental, which is
// one reason why its version is pinned.

import { loadPython } from "./runtime.js";
import { keepSnapshot } from "./snapshot.js";

try {
	const pyodide = await loadPython("game", { _makeSnapshot: true });
	pyodide.runPython("import pigpig.app.host");
	await keepSnapshot(/** @type {Uint8Array<ArrayBuffer>} */ (pyodide.makeMemorySnapshot()));
} catch (error) {
	console.warn(error);
}
close();

// Starts Pyodide from parts that are in memory already. It asks the network for nothing.

/** @import { PyodideAPI, PyodideConfig } from "pyodide" */

const LIBRARY = "/library.zip";

/**
 * @typedef {object} Parts
 * @property {typeof import("pyodide").loadPyodide} loadPyodide
 * @property {any} glue The default export of `pyodide.asm.js`.
 * @property {any} lockFile
 * @property {WebAssembly.Module} wasm
 * @property {Uint8Array} library The standard library and the project, as a zip.
 */

/** @param {Parts} parts @param {Partial<PyodideConfig>} [options] */
export const startPyodide = ({ loadPyodide, glue, lockFile, wasm, library }, options) =>
	withModule(wasm, () =>
		loadPyodide({
			indexURL: "data:,/",
			lockFileContents: lockFile,
			createPyodideModule: glue,
			fsInit: async (FS) => FS.writeFile(LIBRARY, library, { canOwn: true }),
			env: { PYTHONPATH: LIBRARY, PIGPIG_HOME: "/pigpig" },
			...options,
		}),
	);

/** @param {Response} gzipped */
export async function unpacked({ body }) {
	const plain = new Response(body?.pipeThrough(new DecompressionStream("gzip")));
	return new Uint8Array(await plain.arrayBuffer());
}

/**
 * Pyodide has no option to be handed its module and library, so its requests are answered here.
 * @param {WebAssembly.Module} module
 * @param {() => Promise<PyodideAPI>} load
 * @returns {Promise<PyodideAPI>}
 */
async function withModule(module, load) {
	const [usualFetch, usualInstantiate] = [fetch, WebAssembly.instantiateStreaming];
	self.fetch = async () => new Response();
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

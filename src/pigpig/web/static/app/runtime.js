// Starts Python in a worker. Only the built app has the folder `python/`.

const FOLDER = new URL("../../python/", import.meta.url).href;
const LIBRARY = "/library.zip";

/**
 * @param {"game" | "whole"} library What the game imports, or everything that there is.
 * @param {Partial<import("pyodide").PyodideConfig>} [options]
 * @returns {Promise<import("pyodide").PyodideAPI>}
 */
export async function loadPython(library, options = {}) {
	const archive = unpacked(`${FOLDER}${library}.bin`);
	/** @type {[typeof import("pyodide"), {default: any}]} */
	const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([
		import(`${FOLDER}pyodide.js`),
		import(`${FOLDER}pyodide.asm.js`),
	]);
	const pyodide = await Promise.race([
		brokenDownload(archive),
		loadPyodide({
			indexURL: FOLDER,
			// The library is unpacked while the WebAssembly is compiled, so it comes in by `fsInit`.
			stdLibURL: URL.createObjectURL(new Blob()),
			fsInit: async (FS) => FS.writeFile(LIBRARY, await archive, { canOwn: true }),
			createPyodideModule,
			...options,
			env: { PYTHONPATH: LIBRARY, PIGPIG_HOME: "/pigpig", ...options.env },
		}),
	]);
	pyodide.pyimport("pigpig.app.tables").unpack_presets();
	return pyodide;
}

/** @param {string} address Of a gzipped file. */
async function unpacked(address) {
	const { body } = await fetch(address);
	const plain = new Response(body?.pipeThrough(new DecompressionStream("gzip")));
	return new Uint8Array(await plain.arrayBuffer());
}

/**
 * Rejects if the library or the WebAssembly does not arrive, for which Pyodide would wait for ever.
 * It also gives that the content type which browsers insist on, and some file hosts do not know.
 * @param {Promise<unknown>} archive
 * @returns {Promise<never>}
 */
function brokenDownload(archive) {
	const instantiate = WebAssembly.instantiateStreaming;
	const headers = { "Content-Type": "application/wasm" };
	return new Promise((_, reject) => {
		archive.catch(reject);
		WebAssembly.instantiateStreaming = async (source, imports) => {
			try {
				const response = await source;
				const typed = response.headers.get("Content-Type") === headers["Content-Type"];
				return await instantiate(
					typed ? response : new Response(response.body, { headers }),
					imports,
				);
			} catch (error) {
				reject(error);
				throw error;
			}
		};
	});
}

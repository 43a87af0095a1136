// The wall round the pupil's code, which the browser itself enforces. A sandboxed frame has an origin
// of its own, and so none of the app's storage, locks or channels; its policy allows no request; and
// its worker inherits both. No service worker serves such a frame, so it is handed all that it needs.

import { h } from "../ui/dom.js";

// The frame is bound by the page's policy too, which allows this script by its hash: see `head.html`.
const SCRIPT = `onmessage = ({ source, data, ports: [calls, alarm] }) => {
	if (source !== parent) return;
	self.worker = new Worker(data.script, { type: "module" });
	worker.onerror = () => alarm.postMessage(null);
	worker.postMessage(data.parts, [calls, data.parts.wasm, data.parts.library]);
};`;
const POLICY =
	"default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval'; worker-src data:";
const FRAME = `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>${SCRIPT}</script>`;
const PYTHON = new URL("../../python/", import.meta.url).href;

/** @param {string | URL} address */
async function fetched(address) {
	const response = await fetch(address);
	if (!response.ok) throw new TypeError(`${address} did not arrive`);
	return response;
}

/** The runner's worker, behind the wall. Whatever it sends may be the work of the pupil's code. */
export class WalledWorker {
	/** @type {((event: MessageEvent) => void) | null} */
	onmessage = null;
	/** @type {(() => void) | null} */
	onerror = null;
	#frame = h("iframe", { sandbox: "allow-scripts", hidden: true, srcdoc: FRAME });
	#calls = new MessageChannel();
	#alarm = new MessageChannel();

	constructor() {
		this.#calls.port1.onmessage = (event) => this.onmessage?.(event);
		this.#alarm.port1.onmessage = () => this.onerror?.();
		this.#start().catch(() => this.onerror?.());
	}

	/** @param {string} message */
	postMessage(message) {
		this.#calls.port1.postMessage(message);
	}

	terminate() {
		this.onmessage = this.onerror = null;
		for (const { port1 } of [this.#calls, this.#alarm]) port1.close();
		this.#frame.remove();
	}

	async #start() {
		const loaded = new Promise((done) => this.#frame.addEventListener("load", done));
		document.body.append(this.#frame);
		const [source, wasm, library, { lockFile }] = await Promise.all([
			fetched(new URL("./runner.bundle.js", import.meta.url)).then((file) => file.text()),
			fetched(`${PYTHON}pyodide.asm.wasm`).then((file) => file.arrayBuffer()),
			fetched(`${PYTHON}whole.bin`).then((file) => file.arrayBuffer()),
			import(`${PYTHON}built.js`),
			loaded,
		]);
		// Chromium starts no module from a blob in such a frame. It takes an address of up to 2 MB.
		const script = `data:text/javascript;base64,${btoa(`${source}//# sourceURL=runner.js`)}`;
		const handed = [this.#calls.port2, this.#alarm.port2, wasm, library];
		const parts = { wasm, library, lockFile };
		this.#frame.contentWindow?.postMessage({ script, parts }, "*", handed);
	}
}

// A worker's end of the calls that `pythons.js` makes.

/**
 * Say when Python has started, and then answer each call.
 * @param {{onmessage: ((event: MessageEvent) => void) | null, postMessage(message: unknown): void}} port
 * @param {() => Promise<{call(message: string): string}>} start
 */
export async function serve(port, start) {
	const fail = (/** @type {unknown} */ error) => port.postMessage({ failed: `${error}` });
	try {
		const python = await start();
		port.onmessage = ({ data }) => {
			try {
				port.postMessage({ reply: python.call(data) });
			} catch (error) {
				fail(error);
			}
		};
		port.postMessage({ reply: "null" });
	} catch (error) {
		fail(error);
	}
}

// A worker that does one slow job for `pigpig/app/jobs.py`, such as solving new rules.

import { loadPython } from "./runtime.js";

/** @param {import("./messages.js").FromJob} message */
const tell = (message) => postMessage(message);

self.onmessage = async ({ data }) => {
	try {
		const pyodide = await loadPython("game");
		const job = pyodide.toPy(data);
		tell(pyodide.pyimport("pigpig.app.jobs").run(job, tell).toJs());
	} catch (error) {
		console.error(error);
		tell(null);
	}
};

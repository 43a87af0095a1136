// A Python of the workshop's: the "judge", or the "runner" of the pupil's code, by the worker's name.

import { loadPython } from "../app/runtime.js";

const starting = (async () => {
	// With no globals of ours, `import js` leads a beginner nowhere near the saved games.
	const pyodide = await loadPython("whole", { jsglobals: {} });
	const module = pyodide.pyimport(`pigpig.lab.workshop.${self.name}`);
	if (self.name === "judge") return module.Judge();
	const runner = module.Runner(() => postMessage({}));
	runner.stop_endless_loops();
	return runner;
})();

addEventListener("message", async ({ data }) => {
	try {
		postMessage({ reply: (await starting).call(data) });
	} catch (error) {
		postMessage({ failed: `${error}` });
	}
});
starting.then(
	() => postMessage({ reply: "null" }),
	(error) => postMessage({ failed: `${error}` }),
);

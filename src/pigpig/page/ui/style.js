/**
 * Load a style sheet of `css/` that only some screens need.
 * @param {string} name
 * @returns {Promise<unknown>}
 */
export function loadStyle(name) {
	const href = new URL(`../css/${name}.css`, import.meta.url).href;
	const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
	document.head.append(link);
	return new Promise((resolve, reject) => {
		link.onload = resolve;
		link.onerror = () => reject(new TypeError(`${href} did not arrive`));
	});
}

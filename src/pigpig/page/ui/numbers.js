// Every number that the page asks for is whole.

/** A browser takes 1.000, which is how much of the world writes a thousand, for a valid 1.
 * @param {Event} event */
export function readThousands({ target }) {
	if (!(target instanceof HTMLInputElement) || target.type !== "number") return;
	if (/^[1-9]\d{0,2}\.\d{3}$/.test(target.value)) target.value = target.value.replace(".", "");
}

/** A request that did not succeed. Its message is fit to show to a player. */
export class Failure extends Error {
	/**
	 * @param {number} status HTTP's, or 0 if no answer came.
	 * @param {import("./routes.js").Refusal} refusal
	 */
	constructor(status, { error, message }) {
		super(message);
		this.status = status;
		this.code = error;
	}
}

/** The failure that was caught. Anything else is a bug, and is thrown again.
 * @param {unknown} error */
export function failure(error) {
	if (error instanceof Failure) return error;
	throw error;
}

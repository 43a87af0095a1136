/** The date by this device's clock, as YYYY-MM-DD. */
export function today() {
	const now = new Date();
	return new Date(now.getTime() - 60_000 * now.getTimezoneOffset()).toISOString().slice(0, 10);
}

/** Noon of a date, here, in seconds since 1970. @param {string} date */
export const noonOf = (date) => Date.parse(`${date}T12:00`) / 1000;

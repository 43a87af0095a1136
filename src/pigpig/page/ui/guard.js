// The one guard against taps that were meant for what stood there before. Showing a screen, opening
// or closing a dialog and redrawing a list all go through it. A tap counts, or is seen to be refused.

const SETTLE = 450; // Milliseconds that new controls ignore: longer than a double tap.
const QUIET = 1300; // Milliseconds without a tap, after which the finger has been lifted.
const FINGER = 40; // Pixels within which two taps are on one spot.
const CONTROL = ":is(button, a, label, summary, input, select)";

let last = { x: 0, y: 0, at: -Infinity, answered: false };
let lastKey = "";
let drummingUntil = 0;
/** Whether the press that is under way has been refused. */
let refused = false;
/** Each element's latest guard. @type {WeakMap<Element, unknown>} */
const latest = new WeakMap();

/**
 * Take no tap on an element for a moment, if a finger is about. Resolves when that is over.
 * @param {Element | null} element
 * @param {{drumming?: boolean}} how With `drumming`, it lasts while the taps go on on one spot. That
 * is for controls that come by the luck of the dice, and not as the answer to a tap.
 */
export async function guard(element, { drumming = false } = {}) {
	const start = performance.now();
	if (!element || start - last.at > QUIET) return;
	const since = last.answered && !drummingUntil ? last.at : start;
	const left = () => Math.max(since + SETTLE, drumming ? drummingUntil : 0) - performance.now();
	if (left() <= 0) return;
	latest.set(element, left);
	element.toggleAttribute("data-guarded", true);
	while (left() > 0) await new Promise((done) => setTimeout(done, Math.ceil(left())));
	if (latest.get(element) === left) element.removeAttribute("data-guarded");
}

/** The player knows the screen that the last tap asked for, so only a double tap is a slip. */
export function expectNoSurprise() {
	last.answered = true;
}

/** Show that a tap on this did not count. @param {Element | null | undefined} control */
export function refuse(control) {
	control?.toggleAttribute("data-refused", true);
	setTimeout(() => control?.removeAttribute("data-refused"), SETTLE);
}

/** Note a tap, and say whether it repeats the last. @param {{x: number, y: number}} spot */
function repeats({ x, y }) {
	const at = performance.now();
	const again = at - last.at < QUIET && Math.hypot(x - last.x, y - last.y) < FINGER;
	drummingUntil = again ? at + QUIET : 0;
	last = { x, y, at, answered: false };
	return again;
}

/** Refuse a tap if it is on a guarded control, and say whether it was. @param {MouseEvent} event */
function stopped({ target, x, y }) {
	// A pointer passes through a guarded control, to whatever holds it.
	const under = (/** @type {Element} */ each) => {
		const { left, right, top, bottom } = each.getBoundingClientRect();
		return left <= x && x <= right && top <= y && y <= bottom;
	};
	const top = [...document.querySelectorAll("main, dialog[open]")].at(-1);
	const hit = target instanceof Element && target.closest(CONTROL);
	const control = hit || [...(top?.querySelectorAll(CONTROL) ?? [])].find(under);
	const guarded = Boolean(control?.closest("[data-guarded]"));
	if (guarded) refuse(control);
	return guarded;
}

addEventListener(
	"pointerdown",
	(event) => {
		repeats(event);
		refused = stopped(event);
	},
	true,
);
addEventListener("keydown", ({ key }) => {
	if (key !== lastKey) last.at = -Infinity;
	lastKey = key;
});
addEventListener(
	"click",
	(event) => {
		// A key's click has no `detail`. A key cannot miss, so only its repeat is a slip.
		const suspect = event.detail > 0 || repeats({ x: -FINGER, y: -FINGER });
		if ((suspect && stopped(event)) || (event.detail > 0 && refused)) {
			event.preventDefault();
			event.stopPropagation();
		} else if (event.target instanceof Element)
			refuse(event.target.closest("[aria-disabled=true]"));
	},
	true,
);

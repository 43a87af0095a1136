// The one guard against taps that were meant for what stood there before. Showing a screen, opening
// or closing a dialog and redrawing a list all go through it.

export const SETTLE = 450; // Milliseconds that new controls ignore: longer than a double tap.
const QUIET = 1300; // Milliseconds without a tap, after which a child has stopped drumming.
const FINGER = 40; // Pixels within which two taps are on one spot.

let last = { x: 0, y: 0, at: -Infinity };
let lastKey = "";
let drummingUntil = 0;
/** When each element's latest guard began. @type {WeakMap<Element, number>} */
const begun = new WeakMap();

/** @param {EventTarget | null} target */
const guarded = (target) => target instanceof Element && !!target.closest("[data-guarded]");

/**
 * Take no tap on an element for a moment, nor while a finger goes on drumming on one spot.
 * Resolves when that is over.
 * @param {Element | null} element
 */
export async function guard(element) {
	if (!element) return;
	const start = performance.now();
	const left = () => Math.max(start + SETTLE, drummingUntil) - performance.now();
	begun.set(element, start);
	element.toggleAttribute("data-guarded", true);
	while (left() > 0) await new Promise((done) => setTimeout(done, Math.ceil(left())));
	if (begun.get(element) === start) element.removeAttribute("data-guarded");
}

/** Note a tap, and say whether it repeats the last. @param {{x: number, y: number}} spot */
function repeats({ x, y }) {
	const at = performance.now();
	const again = at - last.at < QUIET && Math.hypot(x - last.x, y - last.y) < FINGER;
	drummingUntil = again ? at + QUIET : 0;
	last = { x, y, at };
	return again;
}

addEventListener("pointerdown", repeats, true);
addEventListener("keydown", ({ key }) => {
	if (key !== lastKey) last.at = -Infinity;
	lastKey = key;
});
addEventListener(
	"click",
	(event) => {
		// A key's click has no `detail`. A key cannot miss, so only its repeat is a slip.
		const suspect = event.detail > 0 || repeats({ x: -FINGER, y: -FINGER });
		if (!suspect || !guarded(event.target)) return;
		event.preventDefault();
		event.stopPropagation();
	},
	true,
);

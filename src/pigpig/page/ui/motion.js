// Things that move. None does if the player has asked for less motion.

import { picture, rolled } from "./art.js";
import { fill, h } from "./dom.js";

const CONFETTI = ["#ff4f8b", "#ffd23f", "#55dfe6", "#8bd346", "#b866f0"];

/** @type {(ms: number) => Promise<void>} */
export const wait = (ms) => new Promise((done) => setTimeout(done, ms));

export const calm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** @type {(element: Element, ...how: Parameters<Element["animate"]>) => void} */
export const animate = (element, ...how) => calm() || element.animate(...how);

/** @param {Element} element */
export const hop = (element) =>
	animate(element, { scale: [1, 1.22, 1] }, { duration: 260, easing: "ease-out" });

/**
 * Throw a die in each cup. The faces that flash by are decoration: the real ones came from the server.
 * @param {HTMLElement[]} cups
 * @param {Omit<import("../net/routes.js").DiceKind, "dice" | "bust">} dice
 * @param {{duration: number, height: number}} flight The height is in percent of a die's.
 */
export async function tumble(cups, dice, { duration, height }) {
	const { sides, coin } = dice;
	const translate = [2 / 3, -1, 0.15, -0.3, 0].map((share) => `0 ${share * height}%`);
	cups.forEach((cup, n) => {
		/** @param {number} turns */
		const spin = (turns) => (coin ? `x ${2 * turns}turn` : `${n % 2 ? -turns : turns}turn`);
		const [rotate, scale] = [[0, 0.45, 0.8, 0.95, 1].map(spin), [0.7, 1.1, 1, 1.03, 1]];
		animate(cup, { translate, rotate, scale }, { duration, easing: "ease-out" });
	});
	const flash = () => {
		for (const cup of cups) fill(cup, rolled(1 + Math.floor(Math.random() * sides), dice));
	};
	const flashing = calm() ? 0 : setInterval(flash, 80);
	await wait(duration);
	clearInterval(flashing);
}

/**
 * Send things flying over the page.
 * @param {number} count
 * @param {(n: number) => [Element, PropertyIndexedKeyframes, KeyframeAnimationOptions]} flight
 */
function scatter(count, flight) {
	if (calm()) return;
	const layer = h("div.flying", { "aria-hidden": true });
	document.body.append(layer);
	const flights = Array.from({ length: count }, (_, n) => {
		const [element, frames, timing] = flight(n);
		layer.append(element);
		return element.animate(frames, { fill: "both", ...timing }).finished;
	});
	Promise.allSettled(flights).then(() => layer.remove());
}

/** @type {(low: number, high: number) => number} */
const between = (low, high) => low + Math.random() * (high - low);

export function confetti() {
	scatter(70, (n) => {
		const x = between(0, 100);
		const end = `translate(${x + between(-15, 15)}vw, 105vh) rotate3d(1, 2, 1, ${between(2, 5)}turn)`;
		return [
			h("i.confetto", { "--colour": CONFETTI[n % CONFETTI.length] }),
			{ transform: [`translate(${x}vw, -5vh) rotate3d(1, 2, 1, 0turn)`, end] },
			{ duration: between(2000, 3400), delay: between(0, 1200), easing: "ease-in" },
		];
	});
}

/** @param {Element} element */
function centre(element) {
	const box = element.getBoundingClientRect();
	return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/**
 * Coins fly from one element to another; with no target, they spill.
 * @param {number} count
 * @param {Element} from
 * @param {Element} [to]
 */
export function coins(count, from, to) {
	const start = centre(from);
	scatter(Math.min(count, 12), (n) => {
		const side = between(-90, 90);
		const top = { x: start.x + side, y: start.y - between(30, 110) };
		const end = to ? centre(to) : { x: start.x + 2.5 * side, y: innerHeight + 40 };
		const transform = [start, top, end].map(({ x, y }) => `translate(${x}px, ${y}px)`);
		return [
			h("i.flying-coin", picture("coin")),
			{ transform, opacity: [0, 1, 1, 1, 1, 1, 0], easing: ["ease-out", "ease-in"] },
			{ duration: to ? 520 : 800, delay: n * 22 },
		];
	});
}

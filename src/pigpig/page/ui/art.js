// Characters, dice and stars. The drawings themselves are in art/.

/** @import { Attributes, Child } from "./dom.js" */
/** @import { DiceKind, Face } from "../net/routes.js" */
import { h, s } from "./dom.js";
import { _, ngettext, pgettext } from "./language.js";

/** How many coats, each with a hat of its own, everyone has from the start. */
export const PIGS = 10;
const COATS = [
	..."#ffb3cd #9fd8ff #ffe07a #a8e890 #d4b8ff #ffbf8f #8fe8d8 #f3e3cf #ff9a9a #c3cde3".split(" "),
	..."#d9f24f #ffc21a #3fd0c9 #ff9440 #d9a273 #f58cf0 #7fa6ff #ffffff".split(" "),
];
/** A pig's number holds its coat and its hat, as in table/wardrobe.py. */
const HAT_STEP = 100;
/** @type {Record<string, string | undefined>} */
const SKINS = {
	wibble: "#55dfe6",
	gobble: "#8bd346",
	frazzle: "#ffc93c",
	cobble: "#98a8d6",
	hexa: "#c884f7",
};
/** For each face, its pips on a grid of three by three. */
const PIPS = ["4", "26", "246", "0268", "02468", "023568", "0234568", "01235678", "012345678"];

/**
 * Put a file's drawings into the page, where the page's styles reach them.
 * @param {string} name
 */
export function loadDrawings(name) {
	// With fetch, the text would have to pass a parser that the page's security policy forbids.
	const request = new XMLHttpRequest();
	request.open("GET", `static/art/${name}.svg`);
	request.onload = () => document.body.append(request.responseXML?.documentElement ?? "");
	request.send();
	return new Promise((done) => request.addEventListener("loadend", done));
}

/** @type {(name: string, more?: Attributes) => SVGElement} */
const use = (name, more) => s("use", { href: `#${name}`, ...more });

/** A seat's colour. @type {(look: string, pig: number) => string} */
export const colour = (look, pig) => SKINS[look] ?? COATS[pig % HAT_STEP];

/** @type {(name: string, ...more: Child[]) => SVGElement} */
export const picture = (name, ...more) =>
	s("svg.picture", { viewBox: "0 0 200 200", "aria-hidden": true }, use(name), more);

/**
 * A character. `pig` numbers a pig's coat and hat.
 * @param {string} look
 * @param {import("../net/routes.js").Mood} mood
 */
export function character(look, pig = 0, mood = "calm", crowned = false) {
	const worn = pig < HAT_STEP ? pig % PIGS : Math.floor(pig / HAT_STEP) - 1;
	const hat = look === "pig" && use(crowned ? "crown" : `hat-${worn}`);
	const drawing = picture(look, hat);
	drawing.classList.add("character");
	drawing.dataset.mood = mood;
	drawing.style.color = colour(look, pig);
	return drawing;
}

export function logo() {
	/** @type {(x: number, ink: string, tilt: number) => SVGElement} */
	const word = (x, ink, tilt) =>
		s("g", { transform: `translate(${x} 14) rotate(${tilt} 85 60)` }, [
			use("logo", { stroke: "#3a2145", "stroke-width": 33, y: 6 }),
			use("logo", { stroke: "#3a2145", "stroke-width": 33 }),
			use("logo", { stroke: ink, "stroke-width": 21 }),
		]);
	const words = [word(14, "#ff86ad", -5), word(216, "#ffd23f", 4)];
	return s("svg.logo", { viewBox: "0 0 400 166", role: "img", "aria-label": "Pig Pig" }, words);
}

/** What a face is called. @param {Face} face */
export function faceName(face, coin = false) {
	if (typeof face === "number") return coin ? [_("Tails"), _("Heads")][face - 1] : `${face}`;
	return {
		double: pgettext("a die's face", "double"),
		bank: pgettext("a die's face", "bank"),
		half: pgettext("a die's face", "half"),
		bust: pgettext("a die's face", "bust"),
		wipe: pgettext("a die's face", "wipe"),
	}[face];
}

/** What a roll of these dice shows. @type {(place: number, dice: Pick<DiceKind, "coin" | "faces">) => SVGElement} */
export const rolled = (place, { coin, faces }) =>
	faces && place ? ownFace(faces[place - 1]) : die(place, coin);

/** One face of a die that has its own. ui/faces.js fetches the pictures. @param {Face} face */
export function ownFace(face) {
	const drawing = die(typeof face === "number" ? face : 0);
	if (typeof face === "string") drawing.lastChild?.replaceWith(use(`face-${face}`));
	drawing.dataset.face = `${face}`;
	drawing.classList.add("own");
	return drawing;
}

/**
 * A die showing a face (0 before it is rolled), or a coin showing tails (1) or heads (2).
 * @param {number} face
 */
export function die(face, coin = false) {
	const box = { viewBox: "0 0 100 100", "aria-hidden": true, "data-face": face };
	if (coin) {
		const head = [
			s("rect.snout", { x: 29, y: 43, width: 42, height: 28, rx: 14 }),
			s("path.mark", { d: "M43 54v6M57 54v6M36 30v3M64 30v3" }),
		];
		const tail = s("path.mark", { d: "M24 60q26 14 36-10q4-18-11-16q-13 5-2 19q12 11 29-3" });
		return s("svg.die.coin", box, [
			s("circle.edge", { cx: 50, cy: 53, r: 44 }),
			s("circle.side", { cx: 50, cy: 48, r: 44 }),
			face === 2 ? head : tail,
		]);
	}
	const r = face > 1 ? 8 : 13;
	/** @param {number} at */
	const pip = (at) =>
		s("circle.pip", { cx: 28 + (at % 3) * 22, cy: 25 + Math.floor(at / 3) * 21, r });
	const unknown = "M37 35q1-13 13-13t13 12q0 8-13 14v7M50 69v1";
	const size = face > 99 ? 38 : 50;
	const numeral = { x: 50, y: 64, "font-size": size, "font-weight": 800, "text-anchor": "middle" };
	const marks = PIPS[face - 1]
		? Array.from(PIPS[face - 1], Number).map(pip)
		: s("text.pip", numeral, face);
	return s("svg.die", box, [
		s("rect.edge", { x: 4, y: 10, width: 92, height: 87, rx: 22 }),
		s("rect.side", { x: 4, y: 3, width: 92, height: 86, rx: 22 }),
		face ? marks : s("path.mark", { d: unknown }),
	]);
}

/** Three stars, some of them earned. @param {number} earned */
export function stars(earned) {
	const row = [0, 1, 2].map((n) =>
		h(n < earned ? "span.earned" : "span", { "--n": n }, picture("star")),
	);
	return h(
		"span.star-row",
		{ role: "img", "aria-label": ngettext("{count} of 3 stars", "{count} of 3 stars", earned) },
		row,
	);
}

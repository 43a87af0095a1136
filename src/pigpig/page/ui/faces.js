// Dice with faces of their own, laid open. Importing this fetches their pictures.

/** @import { DiceKind, Face } from "../net/routes.js" */
import { die, faceName, loadDrawings, ownFace } from "./art.js";
import { h } from "./dom.js";
import { commas, ngettext } from "./language.js";
import { loadStyle } from "./style.js";

/** The faces that are not numbers, from the best to the worst. @type {Face[]} */
export const WORDS = ["double", "bank", "half", "bust", "wipe"];

await Promise.all([loadStyle("faces"), loadDrawings("faces")]);

/** @type {(label: string, sides: Element[]) => HTMLElement} */
const row = (label, sides) =>
	h(
		"span.laid",
		{ role: "img", "aria-label": label, class: sides.length > 10 ? "long" : "" },
		sides,
	);

/** All of a die's faces in a row. CSS's `--face` is the size of one. @param {Face[]} faces */
export const laidOpen = (faces) =>
	row(commas(faces.map((face) => faceName(face))), faces.map(ownFace));

/** As `laidOpen`, for any dice. @param {DiceKind} kind */
export function diceLaidOpen({ faces, dice, sides, coin, bust }) {
	if (faces) return laidOpen(faces);
	const drawn = Array.from({ length: sides }, (_each, n) => die(n + 1, coin));
	for (const face of bust) drawn[face - 1].classList.add("guilty");
	const label = ngettext("one die with {sides} sides", "{count} dice with {sides} sides", dice, {
		sides,
	});
	return row(label, dice > 1 ? [...drawn, h("span", `×${dice}`)] : drawn);
}

/** Each picture among these faces, with its word. @param {Face[]} faces */
export const legend = (faces) =>
	h(
		"ul.legend",
		WORDS.filter((face) => faces.includes(face)).map((face) =>
			h("li", ownFace(face), faceName(face)),
		),
	);

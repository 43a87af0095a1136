// After a game: its review, and its dice.

/** @import { FinishedState, Move, Review, Seat } from "../net/routes.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Venue } from "./result.js" */
import { seenFingerprint } from "../device/fingerprints.js";
import { inApp, served } from "../net/where.js";
import { character, colour, faceName, rolled } from "../ui/art.js";
import { button, dialog, pictureButton } from "../ui/controls.js";
import { bullets, fill, h, icon, s, weave } from "../ui/dom.js";
import { _, commas, ngettext, paragraph, percent } from "../ui/language.js";
import { diceOf } from "./stage.js";

const PIN = 18; // The width that a pin needs on the chart.

/**
 * A dialog that says it is working until `content` is ready.
 * @param {string} title
 * @param {(box: HTMLDialogElement) => Promise<Child>} content
 */
async function slowDialog(title, content) {
	const body = h("div.stack", h("p", _("Thinking…")));
	const box = dialog(title, body);
	try {
		fill(body, await content(box));
	} catch (error) {
		box.close();
		throw error;
	}
}

/**
 * Everyone's chance of winning, move by move, as bands that add up to the whole.
 * @param {Review} review
 * @param {Seat[]} seats
 */
function chart({ chart: rows, turning_points, exact }, seats) {
	const [width, height] = [300, 150];
	/** @param {number} move */
	const x = (move) => (move * width) / (rows.length - 1);
	/** @type {(move: number, seat: number) => number} */
	const y = (move, seat) => height * (1 - rows[move].slice(0, seat + 1).reduce((a, b) => a + b));
	const bands = seats.map(({ look, pig }, seat) => {
		const edge = rows.map((_each, move) => `L${x(move)} ${y(move, seat)}`).join("");
		const d = `M-2 ${height + 2}V${y(0, seat)}${edge}h2V${height + 2}z`;
		const band = s("path.band", { d, fill: colour(look, pig) });
		// A pig's coat may be a monster's colour.
		return [band, !["pig", "robot"].includes(look) && s("path.hatched", { d })];
	});
	const tile = { id: "hatch", width: 8, height: 8, patternUnits: "userSpaceOnUse" };
	const hatch = s("pattern", tile, s("path", { d: "M0 8L8 0" }));
	/** @type {(value: number, most: number) => number} */
	const within = (value, most) => Math.max(9, Math.min(most - 9, value));
	const order = turning_points.toSorted((a, b) => a.number - b.number);
	let left = -Infinity;
	const pins = order.map((point, n) => {
		// Each pin stays clear of the one before, and leaves room for those to come.
		left = Math.max(left + PIN, within(x(point.number), width - PIN * (order.length - 1 - n)));
		const down = within(y(point.number, Math.min(point.seat, seats.length - 2)), height);
		const text = s("text", { y: 4 }, turning_points.indexOf(point) + 1);
		return s("g.pin", { transform: `translate(${left} ${down})` }, s("circle", { r: 8 }), text);
	});
	const label = exact
		? _("Each player's chance of winning, move by move.")
		: _("Each player's estimated chance of winning, move by move.");
	const box = { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label };
	return h("figure", [
		s(
			"svg.chart",
			box,
			hatch,
			bands.reverse(),
			s("path.half", { d: `M0 ${height / 2}H${width}` }),
			pins,
		),
		h("figcaption.small", paragraph(label, _("More of your colour is better."))),
	]);
}

/** @param {Review["puzzles"][number]} puzzle @param {FinishedState["page"]} page */
function drawPuzzle(puzzle, { verb, coin }) {
	const verdict = h("p", { role: "status" });
	/** @type {(move: Move, label: string, art: string) => HTMLElement} */
	const guess = (move, label, art) =>
		pictureButton("", art, label, () => fill(verdict, h("b", puzzle[move])));
	const guesses = h(
		"div.row",
		guess("hold", _("Hold"), "bank"),
		guess("roll", verb, coin ? "coin" : "dice"),
	);
	return h("div.puzzle", h("p", paragraph(puzzle.text, _("What now?"))), guesses, verdict);
}

/**
 * @param {FinishedState} now
 * @param {Venue} venue
 * @param {string[]} figures The result's own.
 */
export function showReview({ page }, venue, figures = []) {
	const { seats } = page;
	return slowDialog(_("Review"), async () => {
		const review = await venue.ask("review");
		const { puzzles, mistakes } = review;
		const heads = [_("Player"), _("Luck"), _("Given away")].map((text) =>
			h("th", { scope: "col" }, text),
		);
		const rows = review.players.map(({ name, luck, lost }, seat) =>
			h("tr", [
				h("th", { scope: "row" }, character(seats[seat].look, seats[seat].pig), h("bdi", name)),
				h("td", percent(luck, 1, true)),
				h("td", percent(Math.abs(lost), 1)),
			]),
		);
		const turns = review.turning_points.map(({ text }) => text);
		const worst = [h("summary", _("Biggest mistakes")), bullets(mistakes)];
		return [
			h("p", h("b", review.summary)),
			figures.map((line) => h("p", line)),
			!review.exact &&
				h("p.small", _("With three or more players, every figure here is an estimate.")),
			chart(review, seats),
			h("table", h("thead", h("tr", heads)), h("tbody", rows)),
			h("p.small", review.totals),
			h("h3", _("Turning points")),
			bullets(turns, "ol"),
			puzzles.length > 0 && [
				h("h3", _("Try again")),
				puzzles.map((each) => drawPuzzle(each, page)),
			],
			mistakes.length
				? h("details", { open: !puzzles.length }, worst)
				: h("p", _("No mistakes at all!")),
		];
	});
}

/**
 * @param {FinishedState} now
 * @param {Venue} venue
 */
export function showDice({ page }, venue) {
	return slowDialog(_("The dice"), async (box) => {
		const { ok, verdict, tallies, can_swap, record } = await venue.ask("dice");
		if (page.seats.some(({ die }) => die)) await import("../ui/faces.js");
		const seen = seenFingerprint(record.id);
		const same = seen === record.dice.fingerprint;
		const kept = ok && (!seen || same);
		const tallest = Math.max(1, ...tallies.flatMap(({ faces }) => faces));
		const counts = tallies.map(({ faces, text }, seat) => {
			const { look, pig } = page.seats[seat];
			const dice = diceOf(page, seat);
			const label = commas(
				faces.map((count, n) =>
					ngettext("Face {face}: {count} time", "Face {face}: {count} times", count, {
						face: faceName(dice.faces?.[n] ?? n + 1),
					}),
				),
			);
			const bars = faces.map((count, n) =>
				h("span", h("b", count), h("i", { "--share": count / tallest }), rolled(n + 1, dice)),
			);
			return h("div.tally", { "--colour": colour(look, pig) }, [
				h("div.bars", { role: "img", "aria-label": label }, character(look, pig), bars),
				h("p.small", text),
			]);
		});
		const json = new Blob([JSON.stringify(record, null, 1)], { type: "application/json" });
		const file = URL.createObjectURL(json);
		box.addEventListener("close", () => URL.revokeObjectURL(file));
		const name = `pigpig-${record.id}.json`;
		const swap = () => venue.again("swap");
		const shown = same
			? _("That is the fingerprint this browser was given during the game.")
			: _("But during the game this browser was given {code}.", { code: seen ?? "" });
		const unseen = _("This browser has no note of the fingerprint from during the game.");
		const { secret } = record.dice;
		const onServer = !inApp || page.shared || served.has(page.game);
		const good = secret ? _("Nobody changed the dice.") : _("These were your own dice.");
		const details = h("div.stack", [
			h("p.small", verdict, " ", secret && (seen ? shown : unseen)),
			secret && h("p.small", weave(_("Their secret: {code}"), { code: h("code", secret) })),
			h("p.small", [
				secret && onServer && [_("Whoever runs the server could read it."), " "],
				weave(_("To check for yourself, save the record and run {command}"), {
					command: h("code", `pigpig verify ${name}`),
				}),
			]),
			h("a.button", { href: file, download: name }, icon("save"), _("Save the record")),
		]);
		return [
			kept
				? h("p.verdict", icon("tick"), h("b", good))
				: h("p.verdict.bad", icon("close"), h("b", _("These dice do not check out!"))),
			counts,
			can_swap && venue.mayRestart() && button("go", "swap", _("Swap dice and play"), swap),
			h("details", { open: !kept }, h("summary", _("Details")), details),
		];
	});
}

// How the player's latest games went: in words, and a tap away as charts of choices and luck.

/** @import { Charted, Progress } from "../net/solo.js" */
import { currentPlayer } from "../device/players.js";
import { ask } from "../device/token.js";
import { character } from "../ui/art.js";
import { playerChip } from "../ui/chip.js";
import { persist } from "../ui/controls.js";
import { fill, h, s } from "../ui/dom.js";
import { _, percent, pgettext } from "../ui/language.js";
import { announce } from "../ui/notices.js";
import { bar } from "../ui/screen.js";
import { loadStyle } from "../ui/style.js";

await loadStyle("solo");

const [LEFT, RIGHT] = [41, 298];
const FEWEST = 10; // Columns, so that the first games' bars are not huge.
const LATEST = 10; // The games that the headline speaks of.

/**
 * One bar for each game, from a line at `zero`.
 * @param {Charted[]} games
 * @param {"lost" | "luck"} figure
 * @param {{zero: number, reach: number, height: number, least: number}} frame
 */
function chart(games, figure, { zero, reach, height, least }) {
	const largest = Math.max(least, ...games.map((game) => Math.abs(game[figure] ?? 0)));
	const top = Math.ceil(largest / least) * least;
	const step = (RIGHT - LEFT) / Math.max(games.length, FEWEST);
	/** @type {(n: number) => number} */
	const x = (n) => LEFT + step * (n + 0.5);
	/** @type {(value: number) => number} */
	const y = (value) => zero - (reach * value) / top;
	const ticks = (figure === "luck" ? [top, 0, -top] : [top, top / 2, 0]).map((value) => [
		s("path.grid", { d: `M${LEFT} ${y(value)}H${RIGHT}` }),
		s("text", { x: LEFT - 3, y: y(value) + 3.5 }, percent(value)),
	]);
	const bars = games.map((game, n) => {
		const value = game[figure];
		if (value === null) return null;
		const [upper, lower] = [y(Math.max(value, 0)), y(Math.min(value, 0))];
		const box = { x: x(n) - 0.4 * step, width: 0.8 * step, y: upper, height: lower - upper };
		const kind = figure === "lost" ? "given" : value < 0 ? "unlucky" : "lucky";
		return s(`rect.${kind}`, { ...box, rx: 1.5 }, s("title", game.text));
	});
	const points = games.flatMap(({ average }, n) => (average === null ? [] : [x(n), y(average)]));
	const r = Math.min(4.5, 0.42 * step);
	const results = games.map(({ won }, n) =>
		s(won ? "circle.won" : "circle.not-won", { cx: x(n), cy: zero + 9, r }),
	);
	const box = { viewBox: `0 0 300 ${height}`, "aria-hidden": true };
	const trend = figure === "lost" && [s("polyline.trend", { points: points.join(" ") }), results];
	return s("svg.by-game", box, ticks, bars, trend);
}

/** @param {Charted[]} games */
const charts = (games) => [
	h("h2", _("Given away"), " ", h("span.small", _("lower is better"))),
	chart(games, "lost", { zero: 98, reach: 90, height: 114, least: 0.1 }),
	h("p.small.legend", [
		h("span", h("i.trend"), _("average")),
		h("span", h("i.won"), pgettext("a game", "won")),
		h("span", h("i.not-won"), pgettext("a game", "lost")),
	]),
	h("h2", _("Luck")),
	chart(games, "luck", { zero: 38, reach: 32, height: 76, least: 0.5 }),
];

/** @param {import("../ui/screen.js").Visit} visit */
export async function open({ signal }) {
	const player = currentPlayer();
	const body = { name: player.name };
	const [drawn, said, list] = [h("section.charts"), h("section.stack"), h("ol.each-game")];
	const top = h("section.card.headline");

	/** @param {Progress} progress */
	const draw = ({ games, headline, lines, more }) => {
		/** @param {Charted} game */
		const row = ({ id, text }) => h("li", h("a", { href: `#result/${id}` }, text));
		const paragraphs = lines.map((line) => h("p", line));
		fill(drawn, charts(games));
		const [wins, ...verdict] = headline;
		const medals = games
			.slice(-LATEST)
			.map(({ won }) => h("span", won && character("pig", player.pig, "happy", true)));
		fill(top, [
			h("p.medals", medals),
			more
				? h("p", _("Looking at your choices…"))
				: [h("h2", wins), verdict.map((line) => h("p", line))],
		]);
		fill(said, paragraphs);
		fill(list, games.toReversed().map(row));
	};

	let progress = await ask("POST page/progress", { body });
	draw(progress);
	persist(signal, async () => {
		while (progress.more && !signal.aborted) {
			progress = await ask("POST page/progress/review", { body });
			draw(progress);
			progress.headline.forEach(announce);
		}
	});
	const about = h("p.small", progress.about);
	const figures = h(
		"details.card",
		h("summary", _("The figures")),
		h("div.stack", drawn, said, about),
	);
	const mood = progress.games.at(-1)?.won ? "happy" : "calm";
	const pig = h("div.greeter", character("pig", player.pig, mood));
	const details = h("details.card", h("summary", _("Game by game")), list);
	const empty = [
		h("div.greeter", character("pig", player.pig)),
		h("p.card", _("Finish a game, and this chart will show how well you chose.")),
	];
	const parts = [
		bar(_("Progress")),
		h("div.panels", progress.games.length ? [pig, top, figures, details] : empty),
		h("div.who", playerChip(player, "progress")),
	];
	return { classes: "scrolling solo progress", title: _("Progress"), parts };
}

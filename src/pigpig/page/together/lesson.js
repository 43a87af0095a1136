// The lesson: a class's own dice and choices, one chart at a time.

/** @import { Chart, Class } from "./routes.js" */
import { ask } from "../device/token.js";
import { button } from "../ui/controls.js";
import { bullets, fill, find, h } from "../ui/dom.js";
import { _ } from "../ui/language.js";
import { bar, go } from "../ui/screen.js";
import { confirmForget } from "./forget.js";

/** How far each key moves through the charts. @type {Record<string, number | undefined>} */
const STEPS = { PageDown: 1, ArrowRight: 1, PageUp: -1, ArrowLeft: -1 };

const ROOM_FOR_A_BAR = 58; // Pixels. With fewer, its numbers would be too small to read.

/**
 * @param {string} id
 * @param {Class | undefined} known
 * @param {string | undefined} asked The number of the rules to show.
 * @param {AbortSignal} signal
 */
export async function lesson(id, known, asked, signal) {
	const body = asked ? { pool: Number(asked) || 0 } : {};
	const { about, charts, pools, pool } = await ask("POST page/classes/{id}/lesson", { id, body });
	const rules = h(
		"select.all-select",
		{ "aria-label": _("Game"), hidden: pools.length < 2 },
		pools.map((label, value) => h("option", { value, selected: value === pool }, label)),
	);
	rules.onchange = () => go(`together/lesson/${id}/${rules.value}`, true);
	const slide = h("div.card.all-slide");
	const tabs = charts.map(({ tab }, n) => button("slim", "", tab, () => turnTo(n)));
	let current = 0;
	/** @param {number} n */
	const turnTo = (n) => {
		current = Math.max(0, Math.min(n, charts.length - 1));
		const { question, lines } = charts[current];
		for (const [other, tab] of tabs.entries()) tab.ariaPressed = `${other === current}`;
		const talk = h("div.all-talk", bullets(lines), h("p.small", about));
		fill(slide, h("h2", question), drawing(charts[current]), talk);
	};
	turnTo(0);
	/** @param {KeyboardEvent} event */
	const press = ({ key, altKey }) => {
		const step = STEPS[key];
		if (step && !altKey && !find("dialog[open]")) turnTo(current + step);
	};
	addEventListener("keydown", press, { signal });

	const save = async () => {
		const { file, text } = await ask("GET page/classes/{id}/csv", { id });
		const href = URL.createObjectURL(new Blob([text], { type: "text/csv" }));
		h("a", { href, download: file }).click();
		signal.addEventListener("abort", () => URL.revokeObjectURL(href));
	};
	const play = () => go(known?.code ?? `together/screen/${id}`);
	const actions = h("div.all-menu", [
		rules,
		button("slim", "play", known?.code ? _("Back to the game") : _("Play again"), play),
		button("slim", "save", _("Save CSV"), save),
		button("slim", "close", _("Forget this class"), () => confirmForget(id)),
	]);
	const parts = [bar(_("Lesson")), h("div.row.all-tabs", tabs), h("div.panels", slide, actions)];
	return { classes: "scrolling all-lesson", title: _("Lesson"), parts };
}

/** @type {(name: string, value: string) => string} */
const named = (name, value) => _("{name}: {value}", { name, value });

/** @param {Chart} chart */
function drawing({ bars, axis, legend, line }) {
	const top = Math.max(1, ...bars.flatMap(({ value, mark }) => [value ?? 0, mark ?? 0]));
	const columns = bars.map(({ label, value, shown, mark, marked }) => {
		const said = [named(axis, label), named(legend[0], shown), marked && named(legend[1], marked)];
		return h("li", { "aria-label": said.filter(Boolean).join(". ") }, [
			h("div.all-bars", [
				h("span.all-bar", { "--share": (value ?? 0) / top }, h("b", shown)),
				mark !== null && h("span.all-bar.all-mark", { "--share": mark / top }, h("b", marked)),
			]),
			h("span", label),
		]);
	});
	const keys = legend.map((text, n) => h(n ? "span.all-mark" : "span", text));
	const figure = h("figure.all-chart", { "--bars": bars.length, hidden: !bars.length }, [
		h("p.all-legend", keys, line && h("span.all-line", line.label)),
		h("div.all-plot", h("ol", columns), line && h("i", { "--at": line.at })),
		h("figcaption", axis),
	]);
	new ResizeObserver(() => {
		const narrow = figure.clientWidth < ROOM_FOR_A_BAR * bars.length;
		requestAnimationFrame(() => figure.classList.toggle("all-sideways", narrow));
	}).observe(figure);
	return figure;
}

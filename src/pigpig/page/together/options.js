// The controls that choose an all-together game, and its pace.

/** @import { Classes, Game } from "./routes.js" */
import { catalogue } from "../net/catalogue.js";
import { toggle } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { _, ngettext, pgettext } from "../ui/language.js";
import { rulesPicker } from "../ui/pickers.js";

const TIMERS = [3, 5, 8, 12, 20, 30];

/** @type {(label: string, control: HTMLElement, about?: string) => HTMLElement} */
const option = (label, control, about) =>
	h(
		"label.option.spread",
		h("span.about", h("b", label), about && h("span.small", about)),
		control,
	);

/** The choice of timer. `read()` gives its seconds, or null. @param {number | null} seconds */
export function timerPicker(seconds) {
	const offered = [...new Set([...TIMERS, seconds ?? TIMERS[0]])].sort((a, b) => a - b);
	const select = h("select.all-select", [
		h("option", { value: "" }, pgettext("a timer", "None")),
		offered.map((value) =>
			h(
				"option",
				{ value, selected: value === seconds },
				ngettext("{count} second", "{count} seconds", value),
			),
		),
	]);
	const element = option(_("Timer"), select, _("With none, the host rolls."));
	return { element, read: () => Number(select.value) || null };
}

/**
 * The rules, the rounds and the safe start, with more options after them.
 * @param {Classes} offered
 * @param {Partial<Game>} chosen
 * @param {HTMLElement[]} more
 */
export async function gamePicker(offered, chosen, ...more) {
	const rules = rulesPicker(await catalogue(), chosen, () => {}, { goal: false });
	const value = chosen.rounds ?? offered.rounds;
	const rounds = h("input", { type: "number", min: 1, max: offered.max_rounds, value });
	rounds.required = true;
	const safe = toggle(
		_("Safe start"),
		chosen.safe_start ?? true,
		_("A round's first roll cannot bust."),
	);
	const card = h("div.card", [option(_("Rounds"), rounds), safe.element, more]);
	/** The game as shown; nothing if it is incomplete, which is then pointed out.
	 * @returns {Game | undefined} */
	const read = () => {
		if (!rules.check() || !rounds.reportValidity()) return;
		const { fair: _fair, ...choice } = rules.read();
		return { ...choice, rounds: Number(rounds.value), safe_start: safe.input.checked };
	};
	return { elements: [rules.element, card], read };
}

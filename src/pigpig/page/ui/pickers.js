// Choosing bots and rules, for one device and for a room alike.

/** @import { Bot, Catalogue, Preset, RulesForm } from "../net/routes.js" */
import { recall, remember } from "../device/memory.js";
import { catalogue } from "../net/catalogue.js";
import { character, die, picture } from "./art.js";
import { allValid, dialog, dismiss, toggle } from "./controls.js";
import { fill, h, icon } from "./dom.js";
import { HouseForm } from "./house.js";
import { _ } from "./language.js";

/** The faces on each preset's card. @type {Record<string, number[] | undefined>} */
const FACES = { "pig-pig": [3, 4], "two-dice": [1, 1], "big-pig": [6, 6], piglet: [2] };

/** Let the player pick a bot: a monster, or one of the lab's. @param {(bot: Bot) => void} picked */
export async function pickBot(picked) {
	const { bots } = await catalogue();
	/** @param {Bot} bot */
	const choice = (bot) => {
		const onclick = () => {
			dismiss(box);
			picked(bot);
		};
		return h("button.button.bot-choice", { type: "button", onclick }, [
			character(bot.look, bots.indexOf(bot)),
			h("b", bot.name),
			h(
				"span.small",
				bot.perfect ? _("{title}; estimates if 3 or more play", { title: bot.title }) : bot.title,
			),
		]);
	};
	/** @param {boolean} robots */
	const choices = (robots) =>
		h("div.bot-choices", bots.filter(({ look }) => (look === "robot") === robots).map(choice));
	const lab = h("details", h("summary", _("Bots from the lab")), choices(true));
	const box = dialog(_("Add a bot"), choices(false), lab);
}

/**
 * Controls for the rules, the goal and fair starts. `read()` gives the choice as shown, and
 * `check()` says whether it is complete, pointing out what is not.
 * @param {Catalogue} offered
 * @param {Partial<RulesForm>} chosen
 * @param {() => void} changed
 * @param {{goal?: boolean}} game Without a goal there are no turns either, so only the dice are chosen.
 */
export function rulesPicker(offered, chosen, changed, { goal: hasGoal = true } = {}) {
	const { presets, max_goal } = offered;
	// House rules are spelled out in full, so they go over the first preset, which adds nothing.
	const [plain] = presets;
	let preset = (!chosen.house && presets.find(({ name }) => name === chosen.rules)) || plain;
	let house = chosen.house && new HouseForm(offered, chosen.house, hasGoal);
	const value = chosen.goal || preset.goal;
	/** What was typed in place of each usual goal. @type {Map<number, string>} */
	const typed = new Map();
	const goal = h("input", { type: "number", min: 1, max: max_goal, required: true, value });
	const fair = toggle(
		_("Fair starts"),
		chosen.fair ?? false,
		_("Those who play later start ahead."),
	);
	const about = h("div");

	/** @returns {RulesForm} */
	const read = () => ({
		rules: preset.name,
		goal: Number(goal.value),
		fair: fair.input.checked,
		...(house && { house: house.read() }),
	});
	const describe = () => {
		const { fair: _fair, ...rules } = read();
		if (!house) fill(about, h("p.small.blurb", preset.blurb));
		else if (!about.contains(house.element)) fill(about, house.element);
		house?.explain({ ...rules, goal: goal.validity.valid ? rules.goal : plain.goal });
	};
	/** @param {Preset | null} option With none, house rules. */
	const card = (option) => {
		const onchange = () => {
			house = option ? undefined : new HouseForm(offered, recall("house") ?? preset.house, hasGoal);
			typed.set(preset.goal, goal.value);
			preset = option ?? plain;
			goal.value = typed.get(preset.goal) ?? `${preset.goal}`;
		};
		const checked = option === (house ? null : preset);
		const dice = option && (FACES[option.name] ?? [5]).map((face) => die(face, option.coin));
		return h("label.choice.preset", [
			h("input", { type: "radio", name: "preset", checked, onchange }),
			h("span.preset-dice", dice ?? icon("home")),
			h("b", option?.label ?? _("House rules")),
		]);
	};
	const onchange = () => {
		if (house) remember("house", house.read());
		describe();
		changed();
	};
	const element = h("div.card.rules", { onchange }, [
		h("fieldset", h("legend", _("Game")), h("div.presets", [...presets, null].map(card))),
		about,
		hasGoal && [h("label.option.spread", h("b", picture("flag"), _("Goal")), goal), fair.element],
	]);
	describe();
	return { element, read, check: () => allValid(element) };
}

// Choosing bots and rules, for one device and for a room alike.

/** @import { Bot, Catalogue, Choice, Preset } from "../net/routes.js" */
import { catalogue } from "../net/catalogue.js";
import { character, die, picture } from "./art.js";
import { dialog, dismiss } from "./controls.js";
import { h } from "./dom.js";

/** The faces on each preset's card. @type {Record<string, number[] | undefined>} */
const FACES = { "pig-pig": [3, 4], "two-dice": [1, 1], "big-pig": [6, 6], piglet: [2] };

export const WORKING_OUT = "Working out the fair starts…";

/** Let the player pick a bot. @param {(bot: Bot) => void} picked */
export async function pickBot(picked) {
	const choices = (await catalogue()).bots.map((bot, n) => {
		const onclick = () => {
			dismiss(box);
			picked(bot);
		};
		return h("button.button.bot-choice", { type: "button", onclick }, [
			character(bot.look, n),
			h("b", bot.name),
			h("span.small", bot.title, bot.perfect && "; estimates if 3 or more play"),
		]);
	});
	const box = dialog("Add a bot", h("div.bot-choices", choices));
}

/**
 * Controls for the rules, the goal and fair starts. `read()` gives the choice as shown, and
 * `check()` says whether it is complete, pointing out what is not.
 * @param {Catalogue} offered
 * @param {Partial<Choice>} chosen
 * @param {() => void} changed
 */
export function rulesPicker({ presets, max_goal }, chosen, changed) {
	let preset = presets.find(({ name }) => name === chosen.rules) ?? presets[0];
	const value = chosen.goal || preset.goal;
	/** What was typed in place of each usual goal. @type {Map<number, string>} */
	const typed = new Map();
	const goal = h("input", { type: "number", min: 1, max: max_goal, required: true, value });
	const fair = h("input.switch", { type: "checkbox", role: "switch", checked: chosen.fair });
	const blurb = h("p.small.blurb", preset.blurb);
	/** @param {Preset} option */
	const card = (option) => {
		const onchange = () => {
			typed.set(preset.goal, goal.value);
			goal.value = typed.get(option.goal) ?? `${option.goal}`;
			preset = option;
			blurb.textContent = preset.blurb;
		};
		const dice = (FACES[option.name] ?? [5]).map((face) => die(face, option.coin));
		return h("label.preset", [
			h("input", { type: "radio", name: "preset", checked: option === preset, onchange }),
			h("span.preset-dice", dice),
			h("b", option.name),
		]);
	};
	const read = () => ({ rules: preset.name, goal: Number(goal.value), fair: fair.checked });
	const title = "Those who play later get a head start.";
	const element = h("div.card.rules", { onchange: changed }, [
		h("fieldset", h("legend", "Game"), h("div.presets", presets.map(card)), blurb),
		h("div.options", [
			h("label.option", picture("flag"), h("b", "Goal"), goal),
			h("label.option", { title }, h("b", "Fair starts"), fair),
		]),
	]);
	return { element, read, check: () => goal.reportValidity() };
}

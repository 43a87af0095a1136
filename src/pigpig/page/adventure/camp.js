// Before a run: how hard, and with which die.

/** @import { Child } from "../ui/dom.js" */
import { loadPlayers } from "../device/players.js";
import { ask } from "../device/token.js";
import { playerChip } from "../ui/chip.js";
import { button, confirmFirst } from "../ui/controls.js";
import { fill, h, icon } from "../ui/dom.js";
import { laidOpen } from "../ui/faces.js";
import { _ } from "../ui/language.js";
import { toast } from "../ui/notices.js";
import { bar, go } from "../ui/screen.js";
import { hearts, helpButton, parade } from "./pieces.js";

/** @type {(name: string, checked: boolean, onchange: () => void, ...label: Child[]) => HTMLElement} */
const option = (name, checked, onchange, ...label) =>
	h("label.pick", h("input", { type: "radio", name, checked, onchange }), label);

/** @param {string | undefined} link The code of a friend's run. @param {AbortSignal} signal */
export async function camp(link, signal) {
	const player = await loadPlayers();
	const { name } = player;
	const found = await ask("POST page/adventures/camp", { body: { name, link } });
	const { how, levels, starters, monsters, invited, last } = found;
	const [going, ...waiting] = found.going;
	const body = { name, link, level: found.level, starter: invited ?? starters[0].key };
	const begin = async () => {
		const { id } = await ask("POST page/adventures", { body });
		if (!signal.aborted) go(`adventure/${id}`, true);
	};

	const about = h("div.starter");
	/** @param {(typeof starters)[number]} starter */
	const take = (starter) => {
		body.starter = starter.key;
		fill(about, laidOpen(starter.die), h("p.small", starter.about));
	};
	take(starters.find(({ key }) => key === body.starter) ?? starters[0]);
	const levelOptions = levels.map((level, n) => {
		const pick = () => Object.assign(body, { level: n + 1 });
		const label = [h("b", level.name), h("span.small", [_("Easy"), _("Medium"), _("Hard")][n])];
		const chosen = n + 1 === body.level;
		return (
			(chosen || !link) &&
			option("level", chosen, pick, label, hearts([level.hearts, level.hearts]))
		);
	});
	const dieOptions = starters.map((starter) => {
		const [chosen, { locked }] = [starter.key === body.starter, starter];
		if (link && !chosen) return null;
		if (link || !locked) return option("die", chosen, () => take(starter), starter.name);
		const refuse = { type: "button", "aria-disabled": true, onclick: () => toast(locked) };
		return h("button.pick", refuse, icon("lock"), starter.name);
	});
	const choices = h("div.card", [
		h("fieldset", h("legend.unseen", _("How hard an adventure?")), h("div.levels", levelOptions)),
		h("fieldset", h("legend", _("Your die")), h("div.starters", dieOptions)),
		about,
	]);

	const top = h("div.gang", parade(monsters));
	const giveUp = (/** @type {string} */ id) =>
		confirmFirst(
			_("Give up this adventure?"),
			_("Your die will be lost."),
			_("Give up"),
			async () => {
				await ask("POST page/adventures/{id}/delete", { id });
				go("adventure");
			},
		);
	const underWay = async (/** @type {string} */ id) => {
		const run = await ask("GET page/adventures/{id}", { id });
		fill(top, parade(monsters, run.beaten));
		return h("div.card.starter", [
			h("h2", run.heading),
			hearts(run.hearts),
			laidOpen(run.die),
			button("slim", "close", _("Give up"), () => giveUp(id)),
		]);
	};
	const motto = link
		? _("A friend's adventure: the same monsters, offers and dice.")
		: _("Build your die, and beat all five!");
	const parts = [
		bar(_("Adventure"), helpButton(how)),
		h("div.panels", [
			top,
			h("p.motto", motto),
			going ? await underWay(going.id) : choices,
			waiting.map(({ id, heading }) =>
				h("a.button.slim", { href: `#adventure/${id}` }, icon("play"), heading),
			),
			last &&
				!link &&
				h("a.button.slim", { href: `#adventure/${last}` }, icon("chart"), _("Last adventure")),
		]),
		h("div.launch", [
			playerChip(player, link ? `adventure/${link}` : "adventure"),
			going
				? button("go big", "play", _("Play on"), () => go(`adventure/${going.id}`, true))
				: button("go big", "play", _("Start"), begin),
		]),
	];
	return { classes: "scrolling adventure camp", title: _("Adventure"), parts };
}

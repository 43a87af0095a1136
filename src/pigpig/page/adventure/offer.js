// Before a fight: the monster, three trades, and the die as it changes.

/** @import { Run, Traded } from "../net/adventure.js" */
/** @import { Guide } from "../screens/adventure.js" */
import { ask } from "../device/token.js";
import { character, ownFace } from "../ui/art.js";
import { attempt, button } from "../ui/controls.js";
import { fill, h, icon } from "../ui/dom.js";
import { laidOpen } from "../ui/faces.js";
import { _, paragraph } from "../ui/language.js";
import { animate, calm, wait } from "../ui/motion.js";
import { announce, toast } from "../ui/notices.js";
import { bar, show } from "../ui/screen.js";
import { play } from "../ui/sound.js";
import { speak } from "../ui/speech.js";
import { hearts, helpButton, marked, parade } from "./pieces.js";

/** Each face that a trade changes, beside what it becomes. @param {Run} run @param {Traded} trade */
const swaps = ({ die: had }, { die, changed }) =>
	h(
		"span.swaps",
		{ "aria-hidden": true },
		changed.map((place) =>
			h(
				"span",
				place < had.length ? [ownFace(had[place]), icon("play")] : icon("plus"),
				ownFace(die[place]),
			),
		),
	);

/** @param {Run} run @param {NonNullable<Run["offers"]>} offers @param {Guide} guide */
export function offer(run, offers, guide) {
	const { id, seq, rival, beaten } = run;
	const { name, look } = run.monsters[beaten];
	/** @type {number | null} */
	let picked = null;
	let keeping = false;
	// One for both buttons, so that only a first tap counts.
	const answer = attempt(async () => {
		const body = { seq, choice: keeping ? null : picked };
		const after = await guide.taken(ask("POST page/adventures/{id}/trade", { id, body }));
		if (body.choice !== null) await forge(run, offers[body.choice], guide.signal);
		guide.onward(after);
	});
	/** @param {boolean} keep */
	const choose = (keep) => {
		keeping = keep;
		return keep || picked !== null ? answer() : toast(_("Tap a trade first."));
	};
	const take = button("go big", "swap", _("Trade"), () => choose(false), { "aria-disabled": true });
	const [mine, effects] = [h("div", laidOpen(run.die)), h("p.small", { role: "status" })];

	const options = offers.map((trade, n) => {
		const onchange = () => {
			picked = n;
			take.ariaDisabled = "false";
			toast("");
			fill(mine, marked(trade));
			fill(effects, paragraph(...trade.effects));
			for (const face of mine.querySelectorAll(".fresh"))
				animate(face, { scale: [0.2, 1.3, 1] }, 350);
			play("gain");
			speak([trade.changes, ...trade.effects].join(". "));
		};
		return h("label.pick.trade", [
			h("input", { type: "radio", name: "trade", onchange }),
			h("b", trade.name),
			h("span.unseen", " ", trade.changes),
			swaps(run, trade),
		]);
	});
	const parts = [
		bar(run.heading, helpButton(run.how, run)),
		h("div.panels", [
			h("div.progress-line", parade(run.monsters, beaten), hearts(run.hearts)),
			h("section.card.foe", [
				character(look),
				h("div", h("h2", name), h("p", rival.habit)),
				laidOpen(rival.die),
			]),
			h("fieldset.trades", h("legend", _("Pick a trade for your die!")), options),
		]),
		h("div.launch.deal", [
			h(
				"section.card.mine",
				{ "aria-label": _("Your die") },
				character("pig", run.pig),
				mine,
				effects,
			),
			button("", "", _("Keep my die"), () => choose(true)),
			take,
		]),
	];
	show({ classes: `scrolling adventure offer level-${beaten + 1}`, title: run.heading, parts });
	speak(_("{name} says: {text}", { name, text: rival.habit }));
}

/**
 * The die is laid out large, and its faces turn over one by one.
 * @param {Run} run @param {NonNullable<Run["offers"]>[number]} trade @param {AbortSignal} signal
 */
async function forge(run, trade, signal) {
	const [laid, made] = [laidOpen(run.die), [...marked(trade).children]];
	const pig = character("pig", run.pig);
	const parts = [bar(trade.name), h("div.anvil", pig, h("div.card", laid))];
	show({ classes: `adventure forge level-${run.beaten + 1}`, title: trade.name, parts });
	announce(trade.changes);
	const beat = Math.min(220, 600 / trade.changed.length);
	await wait(400);
	for (const [n, place] of trade.changed.entries()) {
		if (signal.aborted) return;
		const old = laid.children[place];
		if (old) animate(old, { scale: ["1", "0 1.3"] }, { duration: beat, fill: "forwards" });
		await wait(beat);
		if (old) old.replaceWith(made[place]);
		else laid.append(made[place]);
		animate(made[place], { scale: ["0 1.3", "1.6", "1"], rotate: ["0deg", "-12deg", "0deg"] }, 450);
		play("gain", 1 + n / 6);
		await wait(beat);
	}
	pig.dataset.mood = "happy";
	play("hold");
	await wait(calm() ? 1200 : 900);
}

// Setting up a game on one device.

/** @import { Entrant } from "../device/memory.js" */
import { recall, remember } from "../device/memory.js";
import { players as known, playerNamed, sameName } from "../device/players.js";
import { ask } from "../device/token.js";
import { dieButton, laidOpen } from "../dice/own.js";
import { catalogue } from "../net/catalogue.js";
import { inApp } from "../net/where.js";
import { enter } from "../room/enter.js";
import { character, PIGS } from "../ui/art.js";
import { button, form, nameInput, submit, toggle } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { guard } from "../ui/guard.js";
import { _ } from "../ui/language.js";
import { toast } from "../ui/notices.js";
import { pickBot, rulesPicker } from "../ui/pickers.js";
import { bar } from "../ui/screen.js";

const NAMES = "Pinky Bluey Sunny Minty Plum Peach Splash Bean Cherry Pebble".split(" ");

/** The pig for each seat: a known player's own, or else a spare one. @param {Entrant[]} players */
function pigsOf(players) {
	const own = players.map(({ name, bot }) => (bot ? undefined : playerNamed(name)?.pig));
	const spare = [...Array(PIGS).keys()].filter((pig) => !own.includes(pig));
	return own.map((pig, seat) =>
		pig !== undefined && own.indexOf(pig) === seat ? pig : (spare.shift() ?? 0),
	);
}

export async function open() {
	const offered = await catalogue();
	const [fewest, most] = offered.players;
	const last = recall("pass");
	const family = known().length > 1 ? known().map(({ name }) => name) : [];
	/** @type {Entrant[]} */
	const players = last?.players ?? [...family, ...NAMES].slice(0, 2).map((name) => ({ name }));
	const real = toggle(
		_("Real dice"),
		last?.real ?? false,
		_("Roll your own, and tap what you got."),
	);
	const choices = () => ({ ...rules.read(), real: real.input.checked });
	const keep = () => remember("pass", { players, ...choices() });
	const rules = rulesPicker(offered, last ?? {}, keep);
	rules.element.prepend(real.element);
	const list = h("div.card.players");

	/** @type {(player: Entrant, seat: number) => HTMLElement} */
	const row = (player, seat) => {
		const name = nameInput(player.name, {
			"aria-label": _("Player {number}'s name", { number: seat + 1 }),
			list: "known",
		});
		name.addEventListener("focus", () => name.select());
		const headStart = h("input", {
			type: "number",
			min: 0,
			max: offered.max_goal,
			placeholder: 0,
			value: player.head_start || null,
			"aria-label": _("Player {number}'s head start", { number: seat + 1 }),
		});
		let headStartFor = player.name;
		let given = headStart.value;
		// A head start is a person's, so it goes when their name does, and comes back with it.
		name.addEventListener("input", () => {
			headStart.value = sameName(name.value, headStartFor) ? given : "";
		});
		headStart.addEventListener("input", () => {
			[headStartFor, given] = [name.value, headStart.value];
		});
		/** @param {Entrant["die"]} die */
		const picked = (die) => {
			player.die = die;
			draw();
		};
		const dieLabel = _("Player {number}'s die", { number: seat + 1 });
		const oninput = () => {
			player.name = name.value;
			player.head_start = Number(headStart.value);
			drawPigs();
		};
		const remove = () => {
			players.splice(seat, 1);
			draw();
			const undo = button("slim", "undo", _("Undo"), () => add(player, seat));
			toast(_("{name} is out.", { name: player.name }), undo);
		};
		const estimates =
			player.perfect && players.length > 2 && h("span.small", " (", _("plays by an estimate"), ")");
		const disabled = players.length <= fewest;
		return h("li", { oninput }, [
			dieButton(h("div.entrant"), dieLabel, () => [player.name, player.die, picked]),
			player.bot ? h("b.bot-name", player.name, estimates) : name,
			headStart,
			button("round plain", "close", _("Remove player {number}", { number: seat + 1 }), remove, {
				disabled,
			}),
			player.die && laidOpen(player.die),
		]);
	};
	/** @param {Entrant} player */
	const add = (player, seat = players.length) => {
		players.splice(seat, 0, player);
		toast("");
		draw();
	};
	const addPerson = () => {
		const names = [...family, ...NAMES.slice(players.length), ...NAMES];
		const [name] = names.filter((each) => !players.some((player) => sameName(player.name, each)));
		add({ name });
	};
	const drawPigs = () => {
		const pigs = pigsOf(players);
		for (const [seat, place] of list.querySelectorAll(".entrant").entries()) {
			fill(place, character(players[seat].look ?? "pig", pigs[seat]));
		}
	};
	const draw = () => {
		const disabled = players.length >= most;
		/** @param {string} label */
		const adds = (label) => ({ disabled, "data-key": label, "aria-label": label });
		fill(list, [
			h("div.columns", h("h2", _("Players")), h("span.small", _("Head start"))),
			h("ol", players.map(row)),
			h("div.row", [
				button("", "plus", _("Player"), addPerson, adds(_("Add a player"))),
				button(
					"",
					"robot",
					_("Bot"),
					() => pickBot(({ title: _title, ...bot }) => add(bot)),
					adds(_("Add a bot")),
				),
			]),
		]);
		drawPigs();
		guard(list.closest("main"));
		keep();
	};
	const start = async () => {
		const pigs = pigsOf(players);
		const seats = players.map(({ name, bot, head_start, die }, n) => ({
			name,
			bot,
			head_start,
			die,
			pig: pigs[n],
		}));
		const body = { players: seats, ...choices() };
		if (body.fair && !inApp) toast(_("Working out the fair starts…")); // The app has a progress bar.
		await enter(ask("POST page/games", { body }));
	};
	draw();
	const options = known().map(({ name }) => h("option", { value: name }));
	const panels = h(
		"div.panels",
		{ oninput: keep },
		list,
		rules.element,
		h("datalist", { id: "known" }, options),
	);
	const parts = [
		bar(_("Pass and play")),
		form("whole", start, panels, h("div.launch", submit(_("Start")))),
	];
	return { classes: "scrolling wide", title: _("Pass and play"), parts };
}

// Setting up a game on one device.

/** @import { Entrant } from "../device/memory.js" */
import { browserToken, recall, remember } from "../device/memory.js";
import { catalogue } from "../net/catalogue.js";
import { call } from "../net/transport.js";
import { enter } from "../room/enter.js";
import { character } from "../ui/art.js";
import { button, form, nameInput, submit } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { pickBot, rulesPicker } from "../ui/pickers.js";
import { bar } from "../ui/screen.js";

const NAMES = "Pinky Bluey Sunny Minty Plum Peach Splash Bean Cherry Pebble".split(" ");

export async function open() {
	const offered = await catalogue();
	const [fewest, most] = offered.players;
	const last = recall("pass");
	/** @type {Entrant[]} */
	const players = last?.players ?? [{ name: NAMES[0] }, { name: NAMES[1] }];
	const rules = rulesPicker(offered, last ?? {});
	const list = h("div.card.players");

	/** @type {(player: Entrant, seat: number) => HTMLElement} */
	const row = (player, seat) => {
		const name = nameInput(player.name, { "aria-label": `Player ${seat + 1}'s name` });
		name.addEventListener("focus", () => name.select());
		const headStart = h("input", {
			type: "number",
			min: 0,
			max: offered.max_goal,
			placeholder: 0,
			value: player.head_start || null,
			"aria-label": `Player ${seat + 1}'s head start`,
		});
		const oninput = () => {
			player.name = name.value;
			player.head_start = Number(headStart.value);
		};
		const remove = () => {
			players.splice(seat, 1);
			draw();
		};
		const estimates = player.perfect && players.length > 2 && h("span.small", " (estimates)");
		const disabled = players.length <= fewest;
		return h("li", { oninput }, [
			character(player.look ?? "pig", seat),
			player.bot ? h("b.bot-name", player.name, estimates) : name,
			headStart,
			button("round plain", "close", `Remove player ${seat + 1}`, remove, { disabled }),
		]);
	};
	/** @param {Entrant} player */
	const add = (player) => {
		players.push(player);
		draw();
	};
	const addPerson = () => {
		const unused = NAMES.filter((name) => players.every((player) => player.name !== name));
		add({ name: unused.find((name) => name === NAMES[players.length]) ?? unused[0] });
	};
	const draw = () => {
		const disabled = players.length >= most;
		/** @param {string} what */
		const adds = (what) => ({ disabled, "data-key": what, "aria-label": `Add a ${what}` });
		fill(list, [
			h("div.columns", h("h2", "Players"), h("span.small", "Head start")),
			h("ol", players.map(row)),
			h("div.row", [
				button("", "plus", "Player", addPerson, adds("player")),
				button("", "robot", "Bot", () => pickBot(add), adds("bot")),
			]),
		]);
	};
	const start = async () => {
		const seats = players.map(({ name, bot, head_start }) => ({ name, bot, head_start }));
		const body = { players: seats, ...rules.read() };
		enter(await call("POST page/games", { body, token: browserToken() }));
		remember("pass", { players, ...rules.read() });
	};
	draw();
	const panels = form("panels", start, list, rules.element, h("div.launch", submit("Start")));
	return { classes: "wide", title: "Pass and play", parts: [bar("Pass and play"), panels] };
}

// Setting up an all-together game, in each of its three ways.

/** @import { Class, Classes } from "./routes.js" */
import { recall, remember } from "../device/memory.js";
import { playerNamed } from "../device/players.js";
import { keepSeat } from "../device/seats.js";
import { ask } from "../device/token.js";
import { Failure, failure } from "../net/failure.js";
import { inApp } from "../net/where.js";
import { needsServer } from "../screens/join.js";
import { button, field, form, nameInput, submit, toggle } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { _ } from "../ui/language.js";
import { bar, go } from "../ui/screen.js";
import { gamePicker, timerPicker } from "./options.js";

const PARTY_SECONDS = 8;

/**
 * @param {"screen" | "devices" | "party"} way
 * @param {Classes} offered
 * @param {Class} [known] The class whose list to begin with.
 */
export async function setUp(way, offered, known) {
	const title = { screen: _("One screen"), devices: _("On devices"), party: _("Party") }[way];
	const instead = button("go", "screen", _("Play on one screen"), () => go("together/screen"));
	if (inApp && way !== "screen") return needsServer(title, "phones", instead);
	const { parts, open } = await (way === "screen"
		? oneScreen(offered, known?.names ?? [])
		: devices(offered, way === "party"));
	const start = async () => {
		const made = await open();
		if (!made) return;
		keepSeat(made);
		if (whole.isConnected) go(made.code, true);
	};
	const launch = h("div.launch", submit(way === "screen" ? _("Start") : _("Make the room")));
	const whole = form("whole", start, h("div.panels", parts), launch);
	return { classes: "scrolling list all-setup", title, parts: [bar(title), whole] };
}

/** @param {Classes} offered @param {string[]} names */
async function oneScreen(offered, names) {
	const placeholder = _("Paste a class list, or type a name on each line.");
	const list = h("textarea.all-list", { rows: 4, placeholder, spellcheck: "false" });
	list.autocomplete = "off";
	list.value = names.map((name) => (/[",;]/.test(name) ? quoted(name) : name)).join("\n");
	const note = h("p.small.all-names", { role: "status" });
	const read = async () => {
		try {
			return (await ask("POST page/together/names", { body: { text: list.value } })).names;
		} catch (error) {
			if (failure(error).code !== "too_big") throw error;
			const message = _("That is too much to paste. Copy only the columns with names.");
			throw new Failure(413, { error: "too_big", message });
		}
	};
	const preview = async () => {
		const typed = list.value;
		const said = await read().then(summary, (error) => failure(error).message);
		if (typed === list.value) fill(note, said);
	};
	let typing = 0;
	list.addEventListener("input", () => {
		clearTimeout(typing);
		typing = setTimeout(preview, 250);
	});
	fill(note, summary(names));
	const real = toggle(_("Real dice"), false, _("You roll, and tap the faces."));
	const game = await gamePicker(offered, {}, real.element);
	const open = async () => {
		const chosen = game.read();
		const body = chosen && { ...chosen, names: await read(), real_dice: real.input.checked };
		return body && seatOf(await ask("POST page/together/screen", { body }));
	};
	return {
		parts: [h("div.card", field(_("Names, if you like"), list), note), ...game.elements],
		open,
	};
}

/** @param {Classes} offered @param {boolean} plays Whether the host plays too. */
async function devices(offered, plays) {
	const name = nameInput(recall("name") ?? "");
	const timer = timerPicker(plays ? PARTY_SECONDS : null);
	const game = await gamePicker(offered, {}, timer.element);
	const open = async () => {
		const chosen = game.read();
		if (!chosen) return;
		const body = { ...chosen, seconds: timer.read(), name: plays ? name.value : undefined };
		const made = await ask("POST page/together/devices", { body });
		if (plays) remember("name", name.value);
		return { ...seatOf(made), pig: plays ? playerNamed(name.value)?.pig : undefined };
	};
	return { parts: [plays && h("div.card", field(_("Your name"), name)), ...game.elements], open };
}

/** @param {{code: string, token: string}} made */
const seatOf = ({ code, token }) => ({ code, token, claimed: true });

/** A name as a spreadsheet's cell, so that it is read back whole. @param {string} name */
const quoted = (name) => `"${name.replaceAll('"', '""')}"`;

/** @param {string[]} names */
const summary = (names) =>
	names.length
		? [
				h("b", _("Names: {count}.", { count: names.length }), " "),
				names.map((name, n) => [n > 0 && " · ", h("bdi", name)]),
			]
		: _("With no names, everyone keeps their own score.");

// Setting up an all-together game, in each of its three ways.

/** @import { Class, Classes } from "./routes.js" */
import { remember } from "../device/memory.js";
import { ownName } from "../device/name.js";
import { playerNamed } from "../device/players.js";
import { keepSeat } from "../device/seats.js";
import { ask } from "../device/token.js";
import { field, form, nameInput, submit, toggle } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { _ } from "../ui/language.js";
import { bar, go } from "../ui/screen.js";
import { ClassList } from "./names.js";
import { gamePicker, timerPicker } from "./options.js";

const PARTY_SECONDS = 8;

/**
 * @param {"screen" | "devices" | "party"} way
 * @param {Classes} offered
 * @param {Class} [known] The class whose list and game to begin with.
 */
export async function setUp(way, offered, known) {
	const title = { screen: _("One screen"), devices: _("On devices"), party: _("Party") }[way];
	const { parts, open } = await (way === "screen"
		? oneScreen(offered, known)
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

/** @param {Classes} offered @param {Class} [known] */
async function oneScreen(offered, known) {
	const list = new ClassList(known?.names ?? []);
	const real = toggle(_("Real dice"), known?.real_dice ?? false, _("You roll, and tap the faces."));
	const game = await gamePicker(offered, known?.game ?? {}, real.element);
	const open = async () => {
		const chosen = game.read();
		if (!chosen) return;
		const who = { names: await list.read(), again: known?.id };
		const body = { ...chosen, ...who, real_dice: real.input.checked };
		return seatOf(await ask("POST page/together/screen", { body }));
	};
	return { parts: [list.element, ...game.elements], open };
}

/** @param {Classes} offered @param {boolean} plays Whether the host plays too. */
async function devices(offered, plays) {
	const name = nameInput(ownName());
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

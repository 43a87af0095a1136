// The players of this device: switching, adding, renaming and removing.

/** @import { Player } from "../net/routes.js" */
import { recall, remember } from "../device/memory.js";
import {
	choosePlayer,
	currentPlayer,
	followPlayers,
	loadPlayers,
	players,
	removePlayer,
	renamePlayer,
	sameName,
} from "../device/players.js";
import { loadGames } from "../device/seats.js";
import { character, picture } from "../ui/art.js";
import {
	attempt,
	button,
	confirmRemove,
	dialog,
	dismiss,
	field,
	form,
	nameInput,
} from "../ui/controls.js";
import { h, icon, refill } from "../ui/dom.js";
import { guard } from "../ui/guard.js";
import { _, language, ngettext } from "../ui/language.js";
import { toast } from "../ui/notices.js";
import { bar, go } from "../ui/screen.js";

/** Ask for the current player's new name. @param {() => void} done */
function askName(done) {
	const old = currentPlayer().name;
	const input = nameInput(old);
	const save = async () => {
		await renamePlayer(input.value);
		const [{ name }, pass] = [currentPlayer(), recall("pass")];
		/** @param {string} each */
		const now = (each) => (sameName(each, old) ? name : each);
		remember(
			"prizes",
			(recall("prizes") ?? []).map(([each, seen]) => [now(each), seen]),
		);
		if (pass) {
			const table = pass.players.map((each) => ({ ...each, name: now(each.name) }));
			remember("pass", { ...pass, players: table });
		}
		dismiss(box);
		done();
		await loadGames();
	};
	const kept = h("p.small", _("Your stars, streak and games stay yours."));
	const parts = [
		field(_("Your name"), input),
		kept,
		h("button.button.go", icon("tick"), _("Rename")),
	];
	const box = dialog(_("Rename"), form("stack", save, parts));
	input.focus();
	input.select();
}

/** The address is #players/BACK, naming the screen that a switch returns to. @param {import("../ui/screen.js").Visit} visit */
export async function open({ path: [, ...back], signal }) {
	const [list, dress] = [h("ul.entries"), h("a.button", { href: "#wardrobe" })];
	const more = h("div.row", dress, h("a.button", { href: "#backup" }, icon("save"), _("Backup")));

	/** @param {Player} player */
	const row = ({ name, pig, rungs, removable }) => {
		const current = name === currentPlayer().name;
		const onclick = attempt(async () => {
			await choosePlayer({ name });
			if (!signal.aborted) go(back.join("/"));
		});
		const remove = () => confirmRemove(name, () => removePlayer(name).then(draw));
		const stars = rungs.reduce((sum, rung) => sum + rung.stars, 0);
		const earned = ngettext("{count} star", "{count} stars", stars);
		return h("li", [
			h("button.button.entry", { type: "button", "aria-current": current, onclick }, [
				character("pig", pig, current ? "happy" : "calm"),
				h("bdi.about", name),
				h("span.earned-stars", { role: "img", "aria-label": earned }, picture("star"), stars),
			]),
			current && button("round rename", "pencil", _("Rename"), () => askName(draw)),
			removable &&
				players().length > 1 &&
				button("round", "close", _("Remove {name}", { name }), remove),
		]);
	};
	const draw = () => {
		const { name, pig } = currentPlayer();
		// By name, so that a player keeps their place whoever was chosen last.
		const sorted = players().toSorted((a, b) => a.name.localeCompare(b.name, language()));
		if (refill(list, [name, sorted], sorted.map(row))) guard(list.parentElement);
		refill(dress, pig, character("pig", pig), _("My pig"));
	};

	const input = nameInput("");
	const add = async () => {
		await choosePlayer({ name: input.value });
		toast("");
		input.value = "";
		draw();
	};
	await loadPlayers();
	draw();
	followPlayers(draw, signal);
	const adding = form(
		"card adding",
		add,
		field(_("New player"), input),
		h("button.button.go", icon("plus"), _("Add")),
	);
	const title = _("Who is playing?");
	return {
		classes: "scrolling list",
		title,
		parts: [bar(title), h("div.panels", list, adding, more)],
	};
}

// What is the player's own: their pig, their progress, their games and their monster.

import { currentPlayer, loadPlayers } from "../device/players.js";
import { hasNewPrize } from "../device/prizes.js";
import { loadGames } from "../device/seats.js";
import { inApp } from "../net/where.js";
import { character, picture } from "../ui/art.js";
import { persist } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { _ } from "../ui/language.js";
import { bar } from "../ui/screen.js";
import { loadStyle } from "../ui/style.js";
import { countWaiting, tile } from "../ui/tiles.js";

await loadStyle("doors");

/** @param {import("../ui/screen.js").Visit} visit */
export function open({ signal }) {
	const badge = h("span.badge");
	const prize = h("span.badge");
	persist(signal, async () => {
		const [{ games }] = await Promise.all([loadGames(), loadPlayers()]);
		countWaiting(badge, games);
		fill(prize, hasNewPrize() && _("new"));
	});
	const tiles = h("nav.doors", { "aria-label": _("My things") }, [
		tile("wardrobe", _("My pig"), "#e6d4ff", character("pig", currentPlayer().pig, "happy"), prize),
		tile("die", _("My dice"), "#ffd9e6", picture("dice")),
		tile("progress", _("Progress"), "#cdf1ff", picture("steps")),
		tile("games", _("Games"), "#d5f7c9", picture("flag"), badge),
		inApp && tile("workshop", _("Build a monster"), "#fff0b3", character("robot", 1)),
	]);
	return { classes: "submenu", title: _("My things"), parts: [bar(_("My things")), tiles] };
}

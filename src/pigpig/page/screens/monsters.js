// The current player's ladder.

import { currentPlayer, followPlayers, loadPlayers, playerNamed } from "../device/players.js";
import { challenge } from "../room/enter.js";
import { character, stars } from "../ui/art.js";
import { playerChip } from "../ui/chip.js";
import { attempt } from "../ui/controls.js";
import { h, icon, refill } from "../ui/dom.js";
import { _ } from "../ui/language.js";
import { bar } from "../ui/screen.js";

/**
 * @param {import("../net/routes.js").Rung} rung
 * @param {boolean} next
 * @param {() => unknown} pick
 */
function drawRung({ level, name, title, look, unlocked, stars: earned }, next, pick) {
	const attributes = { type: "button", "aria-disabled": !unlocked, onclick: attempt(pick) };
	const control = h(next ? "button.rung.next" : "button.rung", attributes, [
		h("span.portrait", character(look, 0, earned ? "happy" : "calm"), !unlocked && icon("lock")),
		h("span.plate", [
			h("b", h("span.level", level), " ", name),
			h("span.small", title),
			unlocked ? stars(earned) : h("span.unseen", _("Locked")),
			next && h("span.arrow", icon("play")),
		]),
	]);
	return h("li", control);
}

/** @param {import("../ui/screen.js").Visit} visit */
export async function open({ signal }) {
	const [trail, who] = [h("ol.trail"), h("div.who")];
	const draw = () => {
		const player = playerNamed(currentPlayer().name);
		if (!player) return;
		const rungs = player.rungs.map((rung) =>
			drawRung(rung, rung.level === player.next, () => challenge(player.name, rung.level)),
		);
		refill(trail, player, rungs);
		refill(who, player, playerChip(player, "monsters"));
	};
	await loadPlayers();
	draw();
	followPlayers(draw, signal);
	const parts = [bar(_("Monsters")), h("div.panels", trail), who];
	return { classes: "scrolling ladder", title: _("Monsters"), parts };
}

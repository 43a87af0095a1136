// Making a die by itself. At #die/bust-3-4-5-6-8, it opens with one that was handed on.

import { loadPlayers } from "../device/players.js";
import { ask } from "../device/token.js";
import { addressOf, Maker } from "../dice/maker.js";
import { catalogue } from "../net/catalogue.js";
import { call } from "../net/transport.js";
import { enter } from "../room/enter.js";
import { playerChip } from "../ui/chip.js";
import { button } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { _ } from "../ui/language.js";
import { bar } from "../ui/screen.js";

/** @param {import("../ui/screen.js").Visit} visit */
export async function open({ path: [, given] }) {
	// Unlike decodeURIComponent, this takes any text. A chat may have added a full stop.
	const typed = new URLSearchParams(`=${given ?? ""}`).get("")?.replace(/[-.!?]/g, " ");
	const handed = typed ? await call("POST page/dice/read", { body: { faces: typed } }) : null;
	const [player, { bots }] = await Promise.all([loadPlayers(), catalogue()]);
	const maker = await Maker.open(handed?.faces);
	const who = h("div.who", playerChip(player, given ? `die/${given}` : "die"));
	// Back, a reload and a change of player all return to the die as it is, if it is one.
	maker.element.addEventListener("change", async () => {
		const address = addressOf(maker.faces);
		const legal = await maker.check().catch(() => null);
		if (!legal || !who.isConnected || address !== addressOf(maker.faces)) return;
		history.replaceState(null, "", `#${address}`);
		fill(who, playerChip(player, address));
	});
	const { name, look } = player.rungs[player.next - 1];
	const play = () => {
		const { bot } = bots.find((each) => each.look === look) ?? bots[0];
		const players = [
			{ name: player.name, pig: player.pig, die: maker.faces },
			{ name, bot },
		];
		const body = { rules: "classic", goal: maker.goal, fair: false, players };
		return enter(ask("POST page/games", { body }));
	};
	fill(maker.actions, button("go", "play", _("Try it against {name}", { name }), play));
	const parts = [bar(_("Make a die")), h("div.panels", h("div.card", maker.element)), who];
	return { classes: "scrolling making", title: _("Make a die"), parts };
}

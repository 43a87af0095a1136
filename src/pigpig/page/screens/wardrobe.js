// The player's pig, and the hats and colours that it has or can earn.

/** @import { Feat, Item } from "../net/solo.js" */
import { choosePlayer, currentPlayer, loadPlayers } from "../device/players.js";
import { newPrizes, notePrizes } from "../device/prizes.js";
import { ask } from "../device/token.js";
import { character, picture } from "../ui/art.js";
import { attempt } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { _ } from "../ui/language.js";
import { hop } from "../ui/motion.js";
import { toast } from "../ui/notices.js";
import { bar } from "../ui/screen.js";
import { play } from "../ui/sound.js";
import { loadStyle } from "../ui/style.js";

await loadStyle("solo");

/** @type {Record<Feat, string>} */
const PICTURES = { stars: "star", streak: "flame", run: "puzzle" };

export async function open() {
	await loadPlayers();
	const { name } = currentPlayer();
	const fresh = newPrizes();
	const mirror = h("div.mirror");
	const [hats, coats] = [h("div.coats"), h("div.coats")];

	/** @param {number} pig */
	const wear = async (pig) => {
		await choosePlayer({ name, pig });
		toast("");
		const worn = await draw();
		play("oink");
		hop(worn);
	};
	/** @type {(item: Item, worn: number) => HTMLElement} */
	const choice = ({ id, name: label, pig, lock }, worn) => {
		const onclick = attempt(() => (lock ? toast(lock.text) : wear(pig)));
		const state = { "aria-label": lock?.text ?? label, "aria-pressed": pig === worn };
		return h(
			"button.coat",
			{ type: "button", title: label, "data-key": id, ...state, onclick },
			character("pig", pig),
			lock && h("span.price", picture(PICTURES[lock.feat]), lock.needs),
			fresh.includes(id) && h("span.badge", _("new")),
		);
	};
	const draw = async () => {
		const now = await ask("POST page/players/wardrobe", { body: { name } });
		const worn = character("pig", now.pig, "happy");
		const feats = now.feats.map(({ feat, count, label }) =>
			h("li", picture(PICTURES[feat]), h("b", count), h("span.small", label)),
		);
		/** @param {Item[]} items */
		const choices = (items) => items.map((item) => choice(item, now.pig));
		fill(mirror, worn, h("ul.card.feats", h("li.owner", h("bdi", name)), feats));
		fill(hats, choices(now.hats));
		fill(coats, choices(now.coats));
		return worn;
	};
	await draw();
	notePrizes();
	const shelves = [
		h("div.card", h("h2", _("Hats")), hats),
		h("div.card", h("h2", _("Colours")), coats),
	];
	const parts = [bar(_("My pig")), mirror, h("div.panels", shelves)];
	return { classes: "scrolling solo wardrobe", title: _("My pig"), parts };
}

import { loadGames } from "../device/seats.js";
import { ask } from "../device/token.js";
import { confirmFirst, toggle } from "../ui/controls.js";
import { find, h } from "../ui/dom.js";
import { _, moment } from "../ui/language.js";
import { forgetAnnounced } from "../ui/notices.js";

/**
 * Ask, and then delete a class's names, games and rooms.
 * @param {string} id
 * @param {{stop(): void}} [room] The one on screen, which need not hear that it is closed.
 */
export async function confirmForget(id, room) {
	const { classes } = await ask("GET page/classes");
	const related = classes.find((each) => each.id === id)?.related ?? [];
	const others = classes
		.filter((each) => related.includes(each.id))
		.map(({ id, title, about, touched }) => ({
			id,
			...toggle(title, true, `${about} · ${moment(touched)}`),
		}));
	const text = _("Every name, game and room of this class is deleted for good.");
	const box = confirmFirst(_("Forget this class?"), text, _("Forget"), async () => {
		const also = others.filter(({ input }) => input.checked).map((each) => each.id);
		for (const each of [...also, id]) {
			await ask("POST page/classes/{id}/forget", { id: each, body: {} });
		}
		room?.stop();
		forgetAnnounced();
		await loadGames();
		location.replace("#together");
	});
	if (!others.length) return;
	const too = h("p", _("These lists have many of the same names. Those switched on go too."));
	find(".row", box)?.before(too, ...others.map(({ element }) => element));
}

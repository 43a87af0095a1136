import { loadGames } from "../device/seats.js";
import { ask } from "../device/token.js";
import { confirmFirst } from "../ui/controls.js";
import { _ } from "../ui/language.js";
import { forgetAnnounced } from "../ui/notices.js";

/**
 * Ask, and then delete a class's names, games and rooms.
 * @param {string} id
 * @param {{stop(): void}} [room] The one on screen, which need not hear that it is closed.
 */
export function confirmForget(id, room) {
	const text = _("Every name, game and room of this class is deleted for good.");
	confirmFirst(_("Forget this class?"), text, _("Forget"), async () => {
		await ask("POST page/classes/{id}/forget", { id, body: {} });
		room?.stop();
		forgetAnnounced();
		await loadGames();
		location.replace("#together");
	});
}

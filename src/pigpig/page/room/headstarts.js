// The host's head starts for a room's players.

/** @import { LobbyState } from "../net/routes.js" */
import { allValid } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { _ } from "../ui/language.js";

export class HeadStarts {
	#rows = h("div.stack");
	element = h("details.card.head-starts", h("summary", _("Head starts")), this.#rows);
	/** By seat id. They outlive a redraw, so that someone joining undoes no typing. @type {Map<number, HTMLInputElement>} */
	#inputs = new Map();
	#drawn = "";

	/** @param {LobbyState} now */
	update({ players, page: { seats } }) {
		if (this.#drawn === JSON.stringify(players)) return;
		this.#drawn = JSON.stringify(players);
		const rows = seats.map(({ id, head_start }, seat) => {
			const given = {
				type: "number",
				min: 0,
				max: 9999,
				placeholder: 0,
				value: head_start || null,
			};
			const input = this.#inputs.get(id) ?? h("input", { ...given, "data-key": id });
			input.ariaLabel = _("{name}'s head start", { name: players[seat] });
			this.#inputs.set(id, input);
			if (head_start) this.element.open = true;
			return h("label.option.spread", h("bdi", players[seat]), input);
		});
		fill(this.#rows, rows);
	}

	/** Whether all are whole numbers, pointing out one that is not. */
	check() {
		if (this.element.querySelector(":invalid")) this.element.open = true;
		return allValid(this.element);
	}

	read() {
		const shown = [...this.#inputs].filter(([, input]) => input.isConnected);
		return Object.fromEntries(shown.map(([id, { value }]) => [id, Number(value)]));
	}
}

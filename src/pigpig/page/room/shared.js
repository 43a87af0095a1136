// A game by turns on several devices, which adds a lobby, and a way in and out.

/** @import { RoomState } from "../net/routes.js" */
import { keepSeat } from "../device/seats.js";
import { joinForm } from "../screens/join.js";
import { button, confirmFirst, dismiss } from "../ui/controls.js";
import { find } from "../ui/dom.js";
import { _ } from "../ui/language.js";
import { show } from "../ui/screen.js";
import { Seating } from "./seating.js";
import { Turns } from "./turns.js";

export class Shared extends Turns {
	/** The way out, for those with a seat. @param {RoomState} now */
	doorButton({ status }) {
		if (!this.seat) return null;
		const playing = status === "playing";
		const [title, question, then] = playing
			? [
					_("Leave the game"),
					_("Leave the game?"),
					_("A bot will play for you. You can come back."),
				]
			: [_("Leave the room"), _("Leave the room?"), _("The others go on without you.")];
		const leave = async () => {
			await this.leave("POST page/rooms/{code}/leave");
			keepSeat({ code: this.code, left: true });
		};
		return button("round", "door", title, () => {
			const box = confirmFirst(question, then, _("Leave"), leave);
			const abandon = () => {
				dismiss(box);
				const after = _("Nobody wins, and everyone goes back to the lobby.");
				const end = () => this.command("POST page/rooms/{code}/abandon", {});
				confirmFirst(_("End the game?"), after, _("End the game"), end);
			};
			if (playing && this.hosting)
				find(".sheet", box)?.append(button("", "close", _("End it for everyone"), abandon));
		});
	}

	/** @type {Turns["view"]} */
	view(now) {
		if (now.status !== "waiting") return super.view(now);
		if (this.seat || this.watching) return ["lobby", () => new Seating(this, now)];
		return ["door", () => void show(joinForm(this.code))];
	}
}

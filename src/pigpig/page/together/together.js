// An all-together room.

/** @import { Failure } from "../net/failure.js" */
/** @import { Commands, Now } from "./routes.js" */
import { forgetSeat, isShared, keepSeat } from "../device/seats.js";
import { Room } from "../room/room.js";
import { joinForm } from "../screens/join.js";
import { character } from "../ui/art.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { _ } from "../ui/language.js";
import { toast } from "../ui/notices.js";
import { cardScreen, go, show } from "../ui/screen.js";
import { loadStyle } from "../ui/style.js";
import { Board } from "./board.js";
import { Gathering, Waiting } from "./lobby.js";
import { Phone } from "./phone.js";

await loadStyle("together");

const BETWEEN_GAMES = 2 * 3600_000; // Milliseconds for which the front page leads back after a game.

/** Whether the names are placeholders, as for whoever has only the code. @param {Now} now */
const nameless = (now) => "nameless" in now.page;

/** @extends {Room<Now>} */
export class Together extends Room {
	shared = isShared(this.code);
	/** When the timer goes on, as a time of `Date.now()`. @type {number | null} */
	deadline = null;
	/** Whether a roll is being taken back, so that none is shown although `roll` grows. */
	undoing = false;

	open() {
		if (this.seat || this.watching) super.open();
		else show(joinForm(this.code));
	}

	/** @type {<Name extends keyof Commands>(name: Name, body: Commands[Name]) => Promise<void>} */
	act(name, body) {
		return this.queue(`POST page/together/{code}/${name}`, /** @type {never} */ (body));
	}

	/** Give up the seat, or close the room. @param {"leave" | "close"} how */
	async quit(how) {
		await this.leave(`POST page/together/{code}/${how}`);
		forgetSeat(this.code);
	}

	/** @param {Failure} why */
	gone({ status, message }) {
		this.#end(status === 404 ? _("This room is closed.") : message);
	}

	/** @param {Now} now */
	take(now) {
		const { you, left } = now.page;
		// A socket's first message is sent before the server knows whose the socket is.
		if (you === undefined && (this.seat || (nameless(now) && !nameless(this.now)))) return;
		if (now === this.now && nameless(now) && this.watching)
			toast(_("Names are hidden here. The host's Big screen link shows them."));
		if (you === null) return this.#end(_("You are no longer in this room."));
		if (you && (now === this.now || now.status !== this.now.status)) {
			const until = this.shared ? Date.now() + BETWEEN_GAMES : 0;
			keepSeat({ code: this.code, claimed: true, over: now.status === "over", until });
		}
		this.deadline = left === null ? null : Date.now() + 1000 * left;
		super.take(now);
	}

	/** @type {Room<Now>["view"]} */
	view(now) {
		const { you, game } = now.page;
		const key = `${game?.id} ${you?.host}`;
		if (!game && you?.player && !you.host) return [key, () => new Waiting(this)];
		if (!game) return [key, () => new Gathering(this)];
		if (you?.player) return [key, (signal) => new Phone(this, signal)];
		return [key, (signal) => new Board(this, signal, game)];
	}

	/** @param {string} text */
	#end(text) {
		this.stop();
		forgetSeat(this.code);
		history.replaceState(null, "", "#together"); // So that the room's link leads in again.
		const home = button("go", "home", _("Home"), () => go(""));
		show(cardScreen(_("All done"), character("pig"), h("div.card", h("p", text), home)));
	}
}

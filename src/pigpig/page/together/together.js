// An all-together room.

/** @import { Failure } from "../net/failure.js" */
/** @import { Commands, Now } from "./routes.js" */
import { forgetSeat, isAwaited, isShared, keepSeat, seatAt, setAwaited } from "../device/seats.js";
import { Room } from "../room/room.js";
import { joinForm } from "../screens/join.js";
import { character } from "../ui/art.js";
import { button, dialog } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { _ } from "../ui/language.js";
import { toast } from "../ui/notices.js";
import { cardScreen, go, show } from "../ui/screen.js";
import { loadStyle } from "../ui/style.js";
import { Board } from "./board.js";
import { Gathering, Waiting } from "./lobby.js";
import { Phone } from "./phone.js";

await loadStyle("together");

/** @extends {Room<Now>} */
export class Together extends Room {
	shared = isShared(this.code);
	/** When the timer goes on, as a time of `Date.now()`. @type {number | null} */
	deadline = null;
	/** Whether a roll is being taken back, so that none is shown although `roll` grows. */
	undoing = false;

	open() {
		if (this.seat || this.watching) super.open();
		else show(joinForm(this.code, this.removed && _("You are no longer in this room.")));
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
		const { you, left, nameless, game } = now.page;
		// A socket's first message is sent before the server knows whose the socket is.
		if (you === undefined && (this.seat || (nameless && !this.now.page.nameless))) return;
		if (now === this.now && nameless && this.watching)
			toast(_("Names are hidden here. The host's Big screen link shows them."));
		if (you === null) return this.#end(_("You are no longer in this room."));
		const [before, over] = [this.now, now.status === "over"];
		const news =
			now === before || now.status !== before.status || game?.id !== before.page.game?.id;
		const last = news && you?.player && seatAt(this.code)?.game;
		if (you && news)
			keepSeat({ code: this.code, claimed: true, over, game: game?.id, left: false });
		if (you?.player && game && news) setAwaited(game.id, !over);
		this.deadline = left === null ? null : Date.now() + 1000 * left;
		super.take(now);
		if (!last || last === game?.id || !isAwaited(last)) return;
		setAwaited(last, false);
		const missed = _("It ended while you were away, and another has begun.");
		dialog(
			you?.player?.won_before ? _("You won the last game!") : _("The last game is over"),
			h("p", missed),
		);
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

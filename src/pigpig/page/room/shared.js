// A game by turns on several devices, which adds a lobby, and a way in and out.

/** @import { RoomState } from "../net/routes.js" */
import { recall, remember } from "../device/memory.js";
import { isAwaited, seatAt, setAwaited } from "../device/seats.js";
import { ask } from "../device/token.js";
import { failure } from "../net/failure.js";
import { joinForm } from "../screens/join.js";
import { button, confirmFirst, dialog, dismiss } from "../ui/controls.js";
import { find } from "../ui/dom.js";
import { _ } from "../ui/language.js";
import { toast } from "../ui/notices.js";
import { go, show } from "../ui/screen.js";
import { Seating } from "./seating.js";
import { Turns } from "./turns.js";

export class Shared extends Turns {
	/** The id that this browser will have in the next game, if it came late. */
	get #booked() {
		const booked = recall("booked");
		return !this.seat && !this.watching && booked?.code === this.code ? booked.id : -1;
	}

	/** @type {Turns["outsider"]} */
	outsider() {
		const { page } = this.now;
		if (this.watching) return [""];
		if ("latecomers" in page && page.latecomers.includes(this.#booked))
			return [_("You will play in the next game.")];
		const join = button("slim go", "person", _("Join the next"), () => go(`join/${this.code}`));
		const late = _("This game has started, so you are watching.");
		return [
			this.removed ? _("The host removed you from this room.") : late,
			!page.full ? join : undefined,
		];
	}

	/** @type {Turns["take"]} */
	take(now, answer) {
		const [before, booked] = [this.now, this.#booked];
		if (now.page.seats.some(({ id }) => id === booked)) {
			remember("booked", null);
			return go(this.code);
		}
		const other = now === before || now.page.game !== before.page.game;
		const last = other && this.seat && seatAt(this.code)?.game;
		super.take(now, answer);
		if (last && last !== now.page.game && isAwaited(last))
			this.insist(() => this.#tell(last, now !== before && before.status === "over"));
	}

	/** Say how a game ended whose result was never shown. @param {string} id @param {boolean} followed */
	async #tell(id, followed) {
		const game = await ask("GET page/games/{id}", { id }).catch((error) => {
			if (failure(error).status !== 404) throw error;
		});
		setAwaited(id, false);
		if (location.hash.toUpperCase() !== `#${this.code}`) return;
		if (!game) return toast(_("The host ended the game."));
		const name = game.players[game.winner];
		const won = name === this.now.players[this.mySeats[0]];
		const text = won ? _("You won the last game!") : _("{name} won the last game.", { name });
		if (followed) return toast(text);
		const back = button("go", "play", _("Play on"), () => dismiss(box));
		const box = dialog(
			text,
			back,
			button("", "chart", _("See the result"), () => go(`result/${id}`)),
		);
	}

	/** The way out; or after a game, a latecomer's way in. @param {RoomState} now */
	doorButton({ status }) {
		if (!this.seat) return (status === "over" && this.outsider()[1]) || null;
		const playing = status === "playing";
		const [title, question, then] = playing
			? [
					_("Leave the game"),
					_("Leave the game?"),
					_("A bot will play for you. You can come back."),
				]
			: [_("Leave the room"), _("Leave the room?"), _("The others go on without you.")];
		const leave = () => this.leave("POST page/rooms/{code}/leave");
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
		const why = this.removed && _("The host removed you from this room.");
		return ["door", () => void show(joinForm(this.code, why))];
	}
}

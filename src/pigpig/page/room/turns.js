// A room whose players take turns.

/** @import { RoomState } from "../net/routes.js" */
import { forgetSeat, keepSeat, summary } from "../device/seats.js";
import { joinForm } from "../screens/join.js";
import { button, confirmFirst, dismiss } from "../ui/controls.js";
import { find } from "../ui/dom.js";
import { _ } from "../ui/language.js";
import { toast } from "../ui/notices.js";
import { show } from "../ui/screen.js";
import { Game } from "./game.js";
import { Room } from "./room.js";
import { Seating } from "./seating.js";

/** @param {RoomState} now */
const hostId = (now) => (now.host === null ? null : now.page.seats[now.host].id);

/** @extends {Room<RoomState>} */
export class Turns extends Room {
	/** The seats that this device plays. @type {number[]} */
	mySeats = [];
	hosting = false;
	/** How many winning rolls have been taken back. After each, the game is shown afresh. */
	#revived = 0;

	/** Whether this device plays a seat. @param {number | null} seat */
	mine(seat) {
		return seat !== null && this.mySeats.includes(seat);
	}

	/** Whether this device may start a game: the host's, or anyone's once the host has idled. */
	get mayStart() {
		return this.hosting || Boolean(this.seat && this.now.page.host_idle);
	}

	/** The way out of a shared room, for those with a seat in it. @param {RoomState} now */
	doorButton({ page, status }) {
		if (!page.shared || !this.seat) return null;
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

	/** @param {RoomState} now @param {boolean} [answer] */
	take(now, answer) {
		const { seat, now: before } = this;
		// Who is away changes within one `seq`, and of that the feed's news is the later.
		if (answer && now.seq === before.seq) return;
		const { seats, shared } = now.page;
		this.mySeats = [...seats.keys()].filter(
			(n) => seat && (shared ? seats[n].id === seat.id : seats[n].bot === null),
		);
		this.hosting = this.mine(now.host);
		if (seat && !this.mySeats.length) {
			forgetSeat(this.code);
			this.seat = undefined;
			toast(_("You are no longer in this room."));
		}
		const news = now === before || JSON.stringify(summary(now)) !== JSON.stringify(summary(before));
		if (this.seat && news) keepSeat({ ...summary(now), claimed: true, left: false });
		if (before.status === "over" && now.status === "playing") this.#revived++;
		super.take(now);
		if (before.status === "playing" && now.status === "waiting")
			toast(_("The host ended the game."));
		if (hostId(before) !== hostId(now) && now.host !== null) {
			toast(
				this.hosting
					? _("You are the host now.")
					: _("{name} is the host now.", { name: now.players[now.host] }),
			);
		}
	}

	/** @type {Room<RoomState>["view"]} */
	view(now) {
		if (now.status !== "waiting")
			return [`${now.page.game} ${this.#revived}`, (signal) => new Game(this, now, signal)];
		if (this.seat || this.watching) return ["lobby", () => new Seating(this, now)];
		return ["door", () => void show(joinForm(this.code))];
	}
}

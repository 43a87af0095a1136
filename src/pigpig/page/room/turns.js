// A room whose players take turns.

/** @import { RoomState } from "../net/routes.js" */
import { forgetSeat, keepSeat, seatAt, summary } from "../device/seats.js";
import { _ } from "../ui/language.js";
import { toast } from "../ui/notices.js";
import { Game } from "./game.js";
import { Room } from "./room.js";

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

	/** A game on one device has no way out but Home. @type {(now: RoomState) => HTMLElement | null} */
	doorButton(_now) {
		return null;
	}

	/** What someone with no seat is told during a game. @returns {[text: string, way?: HTMLElement]} */
	outsider() {
		return [""];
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
			this.removed = !seatAt(this.code)?.left;
			forgetSeat(this.code);
			this.seat = undefined;
		}
		const news = now === before || JSON.stringify(summary(now)) !== JSON.stringify(summary(before));
		if (this.seat && news) keepSeat({ ...summary(now), claimed: true, left: false });
		if (before.status === "over" && now.status === "playing") this.#revived++;
		super.take(now);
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
		const game = /** @type {import("../net/routes.js").GameState} */ (now);
		return [`${game.page.game} ${this.#revived}`, (signal) => new Game(this, game, signal)];
	}
}

// An all-together room before its first game.

/** @import { Together } from "./together.js" */
/** @import { Now, Whole } from "./routes.js" */
import { invitation, Lobby } from "../room/lobby.js";
import { character } from "../ui/art.js";
import { fill, h } from "../ui/dom.js";
import { _ } from "../ui/language.js";
import { bar } from "../ui/screen.js";
import { Crowd } from "./crowd.js";
import { roomButtons } from "./hosting.js";

/** For the host and for watchers: the invitation, and everyone who has come. */
export class Gathering extends Lobby {
	#crowd = new Crowd();
	#about = h("p.all-tally");

	/** @param {Together} room */
	constructor(room) {
		super();
		const people = h("div.all-people", this.#about, this.#crowd.element);
		this.show(room, "all-lobby", bar(_("Join in!"), roomButtons(room)), invitation(room), people);
		if (room.now.page.you?.host) this.offer(() => room.queue("POST api/rooms/{code}/start", {}));
	}

	/** @param {Whole} now */
	update(now) {
		const { players, title, stances } = now.page;
		this.count(players);
		fill(this.#about, this.tally, now.locked && h("span", _("Locked")), h("span.small", title));
		this.#crowd.draw(now, stances, {});
	}
}

/** For a player who has joined. */
export class Waiting extends Lobby {
	#pig = h("div.greeter");
	#card = h("div.card.all-waiting");

	/** @param {Together} room */
	constructor(room) {
		super();
		this.show(room, "menu", bar(_("You're in!"), roomButtons(room)), this.#pig, this.#card);
	}

	/** @param {Now} now */
	update({ page: { you, title, players } }) {
		fill(this.#pig, character("pig", you?.player?.pig, "happy"));
		fill(this.#card, [
			h("h2", h("bdi", you?.player?.name)),
			h("p", _("Waiting for the host to start…")),
			h("p.small", _("Players: {count}", { count: players }), " · ", title),
		]);
	}
}

// An all-together room before its first game.

/** @import { Room } from "./room.js" */
/** @import { Now, Whole } from "./routes.js" */
import { invitation } from "../room/lobby.js";
import { character } from "../ui/art.js";
import { button } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { bar, show } from "../ui/screen.js";
import { play } from "../ui/sound.js";
import { Crowd } from "./crowd.js";
import { roomButtons } from "./hosting.js";

/** For the host and for watchers: the invitation, and everyone who has come. */
export class Lobby {
	#crowd = new Crowd();
	#tally = h("p.all-tally");
	#players;

	/** @param {Room} room @param {Whole} now */
	constructor(room, now) {
		this.#players = now.page.players;
		const start = now.page.you?.host && button("go big", "play", "Start", () => room.start());
		const people = h("div.all-people", this.#tally, this.#crowd.element);
		show({
			classes: "scrolling all-lobby",
			title: `Room ${room.code}`,
			parts: [
				bar("Join in!", roomButtons(room, now)),
				h("div.panels", invitation(room), people),
				start && h("div.launch", start),
			],
		});
	}

	/** @param {Now} now */
	update(now) {
		const whole = /** @type {Whole} */ (now);
		const { players, title, stances } = whole.page;
		if (players > this.#players) play("oink");
		this.#players = players;
		fill(this.#tally, h("span", `Players: ${players}`), whole.locked && h("span", "Locked"));
		this.#tally.append(h("span.small", title));
		this.#crowd.draw(whole, stances, {});
	}
}

/** For a player who has joined. */
export class Waiting {
	#pig = h("div.greeter");
	#card = h("div.card.all-waiting");

	/** @param {Room} room */
	constructor(room) {
		const extras = room.now && roomButtons(room, room.now);
		show({
			classes: "scrolling menu",
			title: `Room ${room.code}`,
			parts: [bar("You're in!", extras), h("div.panels", this.#pig, this.#card)],
		});
	}

	/** @param {Now} now */
	update({ page: { you, title, players } }) {
		fill(this.#pig, character("pig", you?.player?.pig, "happy"));
		fill(this.#card, [
			h("h2", h("bdi", you?.player?.name)),
			h("p", "Waiting for the host to start…"),
			h("p.small", `Players: ${players}. `, title),
		]);
	}
}

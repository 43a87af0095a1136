// The lobby of a game by turns: the players, and the host's choices.

/** @import { LobbyState } from "../net/routes.js" */
/** @import { Turns } from "./turns.js" */
import { dieButton, laidOpen } from "../dice/own.js";
import { catalogue } from "../net/catalogue.js";
import { character } from "../ui/art.js";
import { attempt, button, confirmRemove } from "../ui/controls.js";
import { bullets, fill, h, refill, weave } from "../ui/dom.js";
import { _, commas, pgettext } from "../ui/language.js";
import { languageButton } from "../ui/languages.js";
import { wordByWord } from "../ui/names.js";
import { announce, toast } from "../ui/notices.js";
import { pickBot, rulesPicker } from "../ui/pickers.js";
import { bar } from "../ui/screen.js";
import { HeadStarts } from "./headstarts.js";
import { invitation, Lobby } from "./lobby.js";

export class Seating extends Lobby {
	#room;
	#players = h("div.card.crowd");
	#heading = h("h2", this.tally);
	#rules = h("div.settings");
	#now;
	/** The host's. @type {ReturnType<typeof rulesPicker> | undefined} */
	#picker;
	#headStarts = new HeadStarts();

	/** @param {Turns} room @param {LobbyState} now */
	constructor(room, now) {
		super();
		this.#room = room;
		this.#now = now;
		const classes = room.watching ? "wide lobby watching" : "wide lobby";
		const top = bar(
			room.watching ? _("Join in!") : _("Room"),
			room.doorButton(now),
			languageButton(),
		);
		this.show(room, classes, top, invitation(room), this.#players, this.#rules);
		if (now.page.why) this.#players.closest(".panels")?.before(h("p.notice", now.page.why));
	}

	/** @param {LobbyState} now */
	update(now) {
		const [before, { players, host }] = [this.#now.players, now];
		for (const name of before) if (!players.includes(name)) announce(_("{name} left.", { name }));
		for (const name of players) if (!before.includes(name)) announce(_("{name} joined.", { name }));
		this.#now = now;
		this.count(players.length);
		this.#drawPlayers(now);
		const name = host !== null && h("bdi", players[host]);
		const waiting = h(
			"p.notice",
			name ? weave(_("Waiting for {name} to start…"), { name }) : _("Waiting for players…"),
		);
		this.offer(this.#room.mayStart && (() => this.#start()), waiting);
		attempt(() => this.#drawRules())();
	}

	/** @param {LobbyState} now */
	#drawPlayers({ players, host, page }) {
		const room = this.#room;
		const guests = page.seats.map(({ id, look, pig, estimate, head_start, die, own_die }, seat) => {
			const away = page.away.includes(seat);
			const tags = [
				room.mine(seat) && _("you"),
				seat === host && pgettext("a player", "host"),
				away && _("away"),
				estimate && _("plays by an estimate"),
				head_start > 0 && _("starts on {score}", { score: head_start }),
			];
			const remove = () =>
				confirmRemove(players[seat], () => room.command("POST page/rooms/{code}/remove", { id }));
			const cross = button(
				"round tiny",
				"close",
				_("Remove {name}", { name: players[seat] }),
				remove,
				{
					"data-key": id,
				},
			);
			const picture = character(look, pig, away ? "sad" : "calm");
			const name = players[seat];
			/** @param {import("../net/routes.js").Face[] | null} die */
			const picked = (die) => room.command("POST page/rooms/{code}/die", { id, die });
			return h("li", [
				room.hosting || room.mine(seat)
					? dieButton(picture, _("{name}'s die", { name }), () => [
							name,
							own_die ? die : null,
							picked,
						])
					: picture,
				h("b", wordByWord(players[seat])),
				h("span.small", commas(tags.filter((tag) => tag !== false))),
				room.hosting && !room.mine(seat) && cross,
			]);
		});
		const addBot = () =>
			pickBot(({ bot }) => attempt(() => room.ask("POST api/rooms/{code}/seats", { bot }))());
		const add = button("slim", "robot", _("Add a bot"), addBot, { "data-key": "bot" });
		const dice = page.seats.map(({ die, own_die }, seat) => {
			const whose = weave(_("{name}'s die"), { name: h("bdi", players[seat]) });
			return die && own_die && h("p.own-dice", h("span", whose), laidOpen(die));
		});
		const parts = [this.#heading, h("ol", guests), dice, room.hosting && !page.full && add];
		refill(this.#players, [players, page.seats, page.away, host], parts);
	}

	async #start() {
		if (this.#room.hosting && !(await this.#sendRules())) return;
		if (this.#now.page.fair) toast(_("Working out the fair starts…"));
		await this.#room.command("POST api/rooms/{code}/start", {});
		toast("");
	}

	async #drawRules() {
		const offered = await catalogue();
		const { rules, goal, page } = this.#now;
		if (!this.#room.hosting) {
			this.#picker = undefined;
			const lines = page.fair ? [...page.about, _("Fair starts")] : page.about;
			const title = h("h2", _("{rules}, first to {goal}", { rules: page.label, goal }));
			const die = page.house?.faces && laidOpen(page.house.faces);
			return void fill(this.#rules, h("div.card", title, die, bullets(lines)));
		}
		if (!this.#picker) {
			const send = async () => this.#room.now.status === "waiting" && this.#sendRules();
			const changed = () => this.#room.insist(send);
			const chosen = { rules, goal, fair: page.fair, house: page.house ?? undefined };
			this.#picker = rulesPicker(offered, chosen, changed);
			this.#headStarts = new HeadStarts();
			this.#headStarts.element.addEventListener("change", changed);
			fill(this.#rules, this.#picker.element, this.#headStarts.element);
		}
		this.#headStarts.update(this.#now);
	}

	/** Have the rules on screen accepted. False if they are incomplete; throws if refused. */
	async #sendRules() {
		if (!this.#picker?.check() || !this.#headStarts.check()) return false;
		const choice = { ...this.#picker.read(), head_starts: this.#headStarts.read() };
		await this.#room.queue("POST page/rooms/{code}/rules", choice);
		return true;
	}
}

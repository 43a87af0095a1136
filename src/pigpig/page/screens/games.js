// This browser's games: those that can go on, then the finished ones.

/** @import { ListedGame } from "../net/routes.js" */
import { noonOf, today } from "../device/date.js";
import { loadPlayers } from "../device/players.js";
import { forgetSeat, isNews, loadGames } from "../device/seats.js";
import { ask } from "../device/token.js";
import { character, stars } from "../ui/art.js";
import { button, confirmFirst } from "../ui/controls.js";
import { fill, h, weave } from "../ui/dom.js";
import { guard } from "../ui/guard.js";
import { _, commas, day, listing, pgettext } from "../ui/language.js";
import { bar } from "../ui/screen.js";

/** @param {ListedGame} game */
function nameOf({ daily, level, swapped, rules }) {
	if (daily) return _("Daily game of {day}", { day: day(noonOf(daily)) });
	if (level) return swapped ? _("Practice") : _("Level {level}", { level });
	return rules;
}

/** A game as a link: into its room while one can play there, or else to its result. @param {ListedGame} game */
function link(game) {
	const { id, code, shared, status, players, scores, winner } = game;
	const inRoom = status !== "over" || (shared && game.member !== null);
	const room = code ? _("Room {code}", { code }) : _("Room");
	const place = [
		shared ? room : nameOf(game),
		game.swapped && [" · ", pgettext("a game that was played again", "Swapped dice")],
	];
	const { look, pig, name } = players[winner ?? 0];
	const standing = players.map((each, seat) => [
		h("bdi", each.name),
		status !== "waiting" && seat in scores && `\u00a0${scores[seat]}`,
	]);
	const row = commas(players.map((_each, seat) => `{${seat}}`));
	return h("a.button.entry", { href: inRoom && code ? `#${code}` : `#result/${id}` }, [
		character(look, pig, winner === null ? "calm" : "happy", winner !== null),
		h("span.about", [
			h("b", winner === null ? place : weave(_("{name} won"), { name: h("bdi", name) })),
			h("span.small.scores", weave(row, Object.fromEntries(standing.entries()))),
			h(
				"span.small",
				winner === null && game.note && [h(game.yours ? "b" : "span", game.note), " · "],
				winner !== null && [place, !game.daily && " · "],
				!game.daily && day(game.touched),
			),
		]),
		game.stars ? stars(game.stars) : null,
		isNews(game) && h("span.badge", _("new")),
	]);
}

export async function open() {
	const [first, { classes }, runs] = await Promise.all([
		loadGames(),
		ask("GET page/classes"),
		loadPlayers().then(({ name }) => ask("POST page/adventures/camp", { body: { name } })),
	]);
	const elsewhere = [
		(runs.going.length > 0 || runs.last) && h("a.button", { href: "#adventure" }, _("Adventure")),
		classes.length > 0 && h("a.button", { href: "#together" }, _("Your classes")),
	].filter(Boolean);
	let { games, more } = first;
	const panels = h("div.panels");

	/** @param {ListedGame} game */
	const row = (game) => {
		const { id, code } = game;
		const old = game.daily && game.daily < today() && game.status !== "over";
		if (!(game.deletable || old) || !id || !code) return h("li", link(game));
		const names = listing(game.players.map(({ name }) => name));
		const giveUp = async () => {
			await ask("POST page/games/{id}/delete", { id, body: { today: today() } });
			forgetSeat(code);
			games = games.filter((each) => each !== game);
			draw();
		};
		const check = () =>
			confirmFirst(
				_("Give up this game?"),
				game.shared
					? _("Room {code} will be closed, and its game deleted for everyone.", { code })
					: _("The game of {names} will be deleted.", { names }),
				_("Give up"),
				giveUp,
			);
		return h(
			"li",
			link(game),
			button("round", "close", _("Give up the game of {names}", { names }), check),
		);
	};
	/** @type {(title: string, some: ListedGame[]) => import("../ui/dom.js").Child} */
	const section = (title, some) =>
		some.length > 0 && [h("h2", title), h("ul.entries", some.map(row))];
	const older = async () => {
		const next = await ask("POST page/games/list", { body: { before: games.at(-1)?.touched } });
		games = [...games, ...next.games];
		more = next.more;
		draw();
	};
	const draw = () => {
		const going = games.filter(({ status }) => status !== "over");
		guard(
			fill(panels, [
				first.offline && h("p.card.small", _("No network, so games in rooms are not listed.")),
				elsewhere.length > 0 && h("div.row", elsewhere),
				section(_("Not finished"), going),
				section(_("Finished"), games.slice(going.length)),
				more && button("", "plus", _("Older games"), older, { "data-key": "older" }),
				!games.length &&
					!elsewhere.length &&
					h("p.card", _("No games yet. Those that you start will be kept here.")),
			]),
		);
	};
	draw();
	return { classes: "scrolling list", title: _("Games"), parts: [bar(_("Games")), panels] };
}

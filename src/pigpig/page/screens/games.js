// This browser's games: those that can go on, then the finished ones.

/** @import { ListedGame } from "../net/routes.js" */
import { forgetSeat, isNews, loadGames } from "../device/seats.js";
import { ask } from "../device/token.js";
import { character, stars } from "../ui/art.js";
import { button, confirmFirst } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { guard } from "../ui/guard.js";
import { bar } from "../ui/screen.js";

const DAY = new Intl.DateTimeFormat(undefined, { day: "numeric", month: "short" });

/** A game as a link: into its room while one can play there, or else to its result. @param {ListedGame} game */
function link(game) {
	const { id, code, shared, status, players, scores, winner, level } = game;
	const inRoom = status !== "over" || (shared && game.member !== null);
	const place = shared ? `Room ${code ?? "game"}` : level ? `Level ${level}` : game.rules;
	const { look, pig, name } = players[winner ?? 0];
	const standing = players.map((each, seat) => [
		seat > 0 && ", ",
		h("bdi", each.name),
		status !== "waiting" && `\u00a0${scores[seat]}`,
	]);
	return h("a.button.entry", { href: inRoom && code ? `#${code}` : `#result/${id}` }, [
		character(look, pig, winner === null ? "calm" : "happy", winner !== null),
		h("span.about", [
			h("b", winner === null ? place : [h("bdi", name), " won"]),
			h("span.small.scores", standing),
			h("span.small", winner !== null && `${place}, `, DAY.format(1000 * game.touched)),
		]),
		game.stars ? stars(game.stars) : null,
		isNews(game) && h("span.badge", "new"),
	]);
}

export async function open() {
	let { games, more } = await loadGames();
	const panels = h("div.panels");

	/** @param {ListedGame} game */
	const row = (game) => {
		const { id, code } = game;
		if (!game.deletable || !id || !code) return h("li", link(game));
		const names = game.players.map(({ name }) => name).join(", ");
		const giveUp = async () => {
			await ask("POST page/games/{id}/delete", { id });
			forgetSeat(code);
			games = games.filter((each) => each !== game);
			draw();
		};
		const check = () =>
			confirmFirst("Give up this game?", `${names}. It will be deleted.`, "Give up", giveUp);
		return h("li", link(game), button("round", "close", `Give up the game of ${names}`, check));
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
				section("Not finished", going),
				section("Finished", games.slice(going.length)),
				more && button("", "plus", "Older games", older, { "data-key": "older" }),
				!games.length && h("p.card", "No games yet. Those that you start will be kept here."),
			]),
		);
	};
	draw();
	return { classes: "scrolling list", title: "Games", parts: [bar("Games"), panels] };
}

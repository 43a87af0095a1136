// Roll or hold? A run of puzzles, until the first miss.

/**
 * @import { Move } from "../net/routes.js"
 * @import { Puzzle, Verdict } from "../net/solo.js"
 */
import { currentPlayer } from "../device/players.js";
import { ask } from "../device/token.js";
import { failure } from "../net/failure.js";
import { character, colour, picture } from "../ui/art.js";
import { attempt, button, pictureButton } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { guard } from "../ui/guard.js";
import { _, ngettext } from "../ui/language.js";
import { confetti, hop } from "../ui/motion.js";
import { announce, toast } from "../ui/notices.js";
import { bar, go } from "../ui/screen.js";
import { play } from "../ui/sound.js";
import { speak } from "../ui/speech.js";
import { loadStyle } from "../ui/style.js";

await loadStyle("solo");

/**
 * The two sides' ways to the goal.
 * @param {Puzzle} puzzle
 * @param {{name: string, pig: number}} player
 */
function race({ scores: [mine, theirs], turn, goal, question }, { name, pig }) {
	/** @type {(who: string, look: string, banked: number, risk: number) => HTMLElement} */
	const way = (who, look, banked, risk) =>
		h("div.way", { "--colour": colour(look, pig) }, [
			character(look, pig),
			h("bdi", who),
			h("b", banked, risk > 0 && h("span.at-risk", ` +${risk}`)),
			h("span.road", { "--safe": banked / goal, "--reach": (banked + risk) / goal }),
		]);
	const ways = [way(name, "pig", mine, turn), way("Hexa", "hexa", theirs, 0)];
	return h("div.ways", { role: "img", "aria-label": question }, ways);
}

/** @param {import("../ui/screen.js").Visit} visit */
export async function open({ signal }) {
	const player = currentPlayer();
	const { name, pig } = player;
	const [position, talk, controls] = [h("div.card"), h("div.card.talk"), h("div.launch")];
	const count = h("p.run");
	const start = () => ask("POST page/puzzles/start", { body: { name } });

	/** @type {(solved: number, best: number) => void} */
	const drawCount = (solved, best) =>
		fill(
			count,
			h("b", picture("puzzle"), ngettext("{count} in a row", "{count} in a row", solved)),
			best > 0 && _("Best: {count}", { count: best }),
		);

	/** @param {Puzzle} puzzle */
	const pose = (puzzle) => {
		/** @type {Move} */
		let chosen = "roll";
		const answer = attempt(() => send(puzzle, chosen)); // One for both, so only a first tap counts.
		const question = h("h2", { tabindex: -1 }, _("Roll or hold?"));
		/** @type {(move: Move, label: string, art: string) => HTMLElement} */
		const choice = (move, label, art) =>
			pictureButton(`move ${move}`, art, label, (event) => {
				chosen = move;
				answer(event);
			});
		drawCount(puzzle.solved, puzzle.best);
		fill(position, race(puzzle, player), h("p.small", puzzle.setting));
		fill(talk, [
			character("pig", pig, "worried"),
			h("p.stake", h("b", puzzle.turn), " ", _("this turn")),
			question,
		]);
		const pair = [choice("hold", _("Hold"), "bank"), choice("roll", _("Roll"), "dice")];
		guard(fill(controls, h("div.moves.bright", pair)));
		question.focus({ preventScroll: true }); // Or a second Enter would answer it.
		announce(puzzle.question);
		speak(puzzle.question);
	};

	/** @type {(puzzle: Puzzle, move: Move) => Promise<void>} */
	const send = async (puzzle, move) => {
		const body = { name, seed: puzzle.seed, solved: puzzle.solved, move };
		try {
			const verdict = await ask("POST page/puzzles/answer", { body });
			if (!signal.aborted) judge(verdict);
		} catch (error) {
			if (failure(error).status !== 409) throw error;
			if (!signal.aborted) go("puzzles"); // Answered in another tab, or the reply was lost.
		}
	};

	/** @param {Verdict} answer */
	const judge = ({ right, verdict, why, chances, lines, next }) => {
		const face = character("pig", pig, right ? "happy" : "sad");
		const odds = h("details", h("summary", _("The chances")), h("p.small", chances));
		odds.addEventListener("toggle", () => odds.scrollIntoView({ block: "nearest" }));
		toast("");
		if (next) drawCount(next.solved, next.best);
		fill(talk, [
			h("div.verdict-line", face, h("h2", verdict)),
			h("p", why),
			lines.map((line) => h("p.news", line)),
			odds,
		]);
		const onward = next
			? button("go big", "play", _("Next"), () => pose(next))
			: button("go big", "again", _("New run"), async () => pose(await start()));
		guard(fill(controls, onward));
		onward.focus();
		[verdict, why, ...lines].forEach(announce);
		speak(`${verdict} ${why}`);
		play(right ? "hold" : "bust");
		if (right) hop(face);
		if (right && lines.length) confetti();
	};

	pose(await start());
	const parts = [bar(_("Puzzles")), h("div.panels", count, position, talk), controls];
	return { classes: "scrolling solo puzzles", title: _("Puzzles"), parts };
}

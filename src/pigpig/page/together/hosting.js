// The host's controls, on a big screen and on a phone alike.

/** @import { Together } from "./together.js" */
/** @import { Now, Whole } from "./routes.js" */
import { ask } from "../device/token.js";
import { invitation } from "../room/lobby.js";
import { character } from "../ui/art.js";
import {
	button,
	confirmFirst,
	confirmRemove,
	dialog,
	dismiss,
	field,
	form,
	nameInput,
	toggle,
} from "../ui/controls.js";
import { bullets, h, refill, weave } from "../ui/dom.js";
import { helpDialog } from "../ui/how.js";
import { _ } from "../ui/language.js";
import { toast } from "../ui/notices.js";
import { go } from "../ui/screen.js";
import { confirmForget } from "./forget.js";
import { gamePicker, timerPicker } from "./options.js";

/** The bar's buttons: the rules, and the host's menu or a player's way out. @param {Together} room */
export function roomButtons(room) {
	const { you, game } = room.now.page;
	const explain = async () => {
		const { how, dice } = await room.ask("GET page/together/{code}/how");
		const keys = you?.player
			? _("Keys: R stays, H holds, M mutes.")
			: _("Keys: the space bar or a clicker rolls, U takes a roll back on one screen, M mutes.");
		helpDialog([bullets(how), dice && h("p.small", dice), h("p.small.keys", keys)]);
	};
	const leave = () =>
		confirmFirst(_("Leave the room?"), _("Your points go too."), _("Leave"), () =>
			room.quit("leave"),
		);
	const invite = () => dialog(_("Join in!"), invitation(room));
	const buttons = [button("round help", "help", _("How to play"), explain)];
	const code = you?.player
		? button("round", "link", _("Invite someone"), invite)
		: button("slim all-code", "link", room.code, invite);
	if (room.shared && game) buttons.unshift(code);
	if (you?.host) buttons.push(button("round", "person", _("Players and room"), () => manage(room)));
	else if (you && !you.class) buttons.push(button("round", "door", _("Leave the room"), leave));
	return buttons;
}

/** The host's menu. It follows the room for as long as it is open. @param {Together} room */
function manage(room) {
	const now = /** @type {Whole} */ (room.now);
	const { you, game } = now.page;
	const list = h("ul.all-roster");
	const lock = toggle(
		_("Lock room {code}", { code: room.code }),
		now.locked,
		_("Nobody else can join."),
	);
	lock.input.onchange = () => room.insist(() => room.act("lock", { locked: lock.input.checked }));
	const timer = timerPicker(now.seconds);
	timer.element.onchange = () =>
		room.insist(() => room.act("pace", { seconds: timer.read(), paused: room.now.paused }));
	const add = () => askName(_("Add a player"), "", (name) => room.act("add", { name }));
	const change = button("slim", "die", _("Change the game"), () => changeGame(room));
	const close = () =>
		confirmFirst(
			_("Close the room?"),
			_("An unfinished game is deleted. Finished ones stay, for the lesson."),
			_("Close it"),
			() => room.quit("close"),
		);
	const classId = you?.class;
	const box = dialog(_("Players and room"), [
		room.shared && [lock.element, timer.element],
		h("div.all-menu", [
			change,
			!room.shared && game?.scored && button("slim", "plus", _("Add a player"), add),
			classId && [
				game && button("slim", "chart", _("Lesson"), () => go(`together/lesson/${classId}`)),
				button("slim", "door", _("Close the room"), close),
				button("slim", "close", _("Forget this class"), () => confirmForget(classId, room)),
			],
		]),
		list,
	]);
	/** @param {Now} latest */
	const draw = (latest) => {
		if (!("players" in latest)) return;
		change.hidden = latest.status === "playing";
		// The big screen must not show who is last, unless it is the only screen.
		const scores = room.shared ? [] : latest.scores;
		refill(list, [latest.players, scores], roster(room, latest, scores));
	};
	draw(now);
	room.followers.add(draw);
	box.addEventListener("close", () => room.followers.delete(draw));
}

/** @param {Together} room @param {Whole} now @param {number[]} scores */
function roster(room, { players, page }, scores) {
	return players.map((name, seat) => {
		const id = page.ids[seat];
		const rename = () => askName(_("Rename"), name, (name) => room.act("rename", { id, name }));
		const remove = () => confirmRemove(name, () => room.act("remove", { id }));
		const handOver = () =>
			confirmFirst(
				_("Hand this seat over?"),
				weave(
					_(
						"Whoever next joins room {code} as {name} gets the seat and its points. The old device loses it.",
						{ code: room.code },
					),
					{ name: h("bdi", name) },
				),
				_("Hand over"),
				async () => {
					await room.act("hand-over", { id });
					toast(_("{name} can join again now.", { name }));
				},
			);
		const own = seat === page.you?.player?.seat;
		const parts = [
			character("pig", page.pigs[seat]),
			h("bdi.scores", name),
			h("b", scores[seat]),
			button("round", "pencil", _("Rename {name}", { name }), rename, { "data-key": id }),
			!own &&
				room.shared &&
				button("round", "swap", _("New device for {name}", { name }), handOver),
			!own && button("round", "close", _("Remove {name}", { name }), remove),
		];
		return name && h("li", parts);
	});
}

/** @param {string} title @param {string} value @param {(name: string) => Promise<unknown>} action */
function askName(title, value, action) {
	const name = nameInput(value);
	const save = async () => {
		await action(name.value);
		dismiss(box);
	};
	const box = dialog(
		title,
		form("stack", save, field(_("Name"), name), h("button.button.go", _("Save"))),
	);
	name.focus();
	name.select();
}

/** @param {Together} room */
async function changeGame(room) {
	const { rules, rounds, safe_start, status, page } = /** @type {Whole} */ (room.now);
	const chosen = { rules, rounds, safe_start, house: page.house ?? undefined };
	const game = await gamePicker(await ask("GET page/classes"), chosen);
	const save = async () => {
		const next = game.read();
		if (!next) return;
		await room.act("game", next);
		if (status === "over") await room.act("again", {});
		else dismiss(box);
	};
	const done = h("button.button.go", status === "over" ? _("Play") : _("Save"));
	const box = dialog(_("Change the game"), form("stack", save, game.elements, done));
}

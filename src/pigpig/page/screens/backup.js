// Saving this device's finished games as a file, and adding those of a file.

import { choosePlayer, loadPlayers } from "../device/players.js";
import { browserToken } from "../device/token.js";
import { failure } from "../net/failure.js";
import { call } from "../net/transport.js";
import { character } from "../ui/art.js";
import { button } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { _ } from "../ui/language.js";
import { cardScreen } from "../ui/screen.js";

const PATIENCE = 600_000;
/** Just past the limit, which is Python's to apply. No more of a huge file is read. */
const MOST_READ = 2 ** 24 + 1;

/** A file's text. Unlike `file.text()`, this reads the UTF-16 that PowerShell writes. @param {File} file */
function textOf(file) {
	const reader = new FileReader();
	reader.readAsText(file.slice(0, MOST_READ));
	return new Promise((resolve) => {
		reader.onloadend = () => resolve(reader.result ?? "");
	});
}

export function open() {
	const status = h("p", { role: "status" });
	/** @param {(request: {token: string, patience: number}) => Promise<{message: string}>} work */
	const report = async (work) => {
		fill(status, _("Working…"));
		const done = browserToken().then((token) => work({ token, patience: PATIENCE }));
		fill(status, h("b", (await done.catch(failure)).message));
	};
	const save = () =>
		report(async (request) => {
			const answer = await call("GET page/backup", request);
			const href = URL.createObjectURL(new Blob([answer.text], { type: "application/json" }));
			h("a", { href, download: `pigpig-${new Date().toLocaleDateString("sv")}.json` }).click();
			return answer;
		});
	const add = () =>
		report(async (request) => {
			const text = chooser.files?.[0] ? await textOf(chooser.files[0]) : "";
			chooser.value = "";
			const answer = await call("POST page/backup", { ...request, body: { text } });
			await (answer.player ? choosePlayer({ name: answer.player }) : loadPlayers());
			return answer;
		});
	/** @type {HTMLInputElement} */
	const chooser = h("input", { type: "file", hidden: true, onchange: add });
	const card = h("div.card.stack", [
		h(
			"p",
			_("One file holds everyone's finished games and puzzles here, and so their stars and hats."),
		),
		button("go", "save", _("Save a backup"), save),
		button("", "plus", _("Add from a backup"), () => chooser.click()),
		chooser,
		status,
	]);
	return cardScreen(_("Backup"), character("pig", 0, "happy"), card);
}

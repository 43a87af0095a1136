// Saving all that this device holds as a file, and adding what a file holds.

import { forgetFingerprints } from "../device/fingerprints.js";
import { choosePlayer, loadPlayers } from "../device/players.js";
import { browserToken } from "../device/token.js";
import { failure } from "../net/failure.js";
import { call } from "../net/transport.js";
import { character } from "../ui/art.js";
import { button } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { _ } from "../ui/language.js";
import { cardScreen } from "../ui/screen.js";

const PATIENCE = 1_800_000;
const MEGABYTES = 100; // Python's limit too. A larger file is refused here, before it is read.

const tooLarge = () =>
	_("Nothing was added. A backup can have up to {size} MB. Is it the right file?", {
		size: MEGABYTES,
	});

/** A file's text. Unlike `file.text()`, this reads the UTF-16 that PowerShell writes. @param {File} file */
function textOf(file) {
	const reader = new FileReader();
	reader.readAsText(file);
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
		const answer = await done.catch(failure);
		fill(
			status,
			h("b", "code" in answer && answer.code === "too_big" ? tooLarge() : answer.message),
		);
	};
	const save = () =>
		report(async (request) => {
			const answer = await call("GET page/backup", request);
			const name = `pigpig-${new Date().toLocaleDateString("sv")}`;
			for (const [n, text] of [answer.text, ...answer.more].entries()) {
				const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
				h("a", { href, download: n ? `${name}-${n + 1}.json` : `${name}.json` }).click();
			}
			return answer;
		});
	const add = () =>
		report(async (request) => {
			const file = chooser.files?.[0];
			chooser.value = "";
			if (file && file.size > MEGABYTES * 1e6) return { message: tooLarge() };
			const text = file ? await textOf(file) : "";
			const answer = await call("POST page/backup", { ...request, body: { text } });
			forgetFingerprints(answer.ids);
			await (answer.player ? choosePlayer({ name: answer.player }) : loadPlayers());
			return answer;
		});
	/** @type {HTMLInputElement} */
	const chooser = h("input", { type: "file", hidden: true, onchange: add });
	const card = h("div.card.stack", [
		h("p", _("One file holds all the players here, with their games, stars, hats and bots.")),
		button("go", "save", _("Save a backup"), save),
		button("", "plus", _("Add from a backup"), () => chooser.click()),
		chooser,
		status,
	]);
	return cardScreen(_("Backup"), character("pig", 0, "happy"), card);
}

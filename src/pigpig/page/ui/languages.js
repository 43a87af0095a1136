// Choosing a language, for someone who may not read the one on screen.

import { remember } from "../device/memory.js";
import { button, dialog } from "./controls.js";
import { h } from "./dom.js";
import { _, language, languages, useLanguage } from "./language.js";
import { toast } from "./notices.js";
import { changeVoice } from "./speech.js";

const unreached = () => toast(_("Can't reach the game. Check the Wi-Fi and try again."));

/** @param {string} tag */
async function change(tag) {
	await useLanguage(tag);
	remember("language", tag);
	dispatchEvent(new Event("hashchange"));
	changeVoice();
}

/** A button with the language's own name for itself. @param {string} tag */
function choice(tag) {
	const name = new Intl.DisplayNames(tag, { type: "language" }).of(tag) ?? tag;
	const label = name[0].toUpperCase() + name.slice(1);
	const current = tag === language();
	const state = { lang: tag, "aria-pressed": current };
	return button(current ? "go" : "", "", label, () => change(tag).catch(unreached), state);
}

export const languageButton = () =>
	button("round language", "globe", _("Language"), () =>
		languages().then(
			(tags) => dialog(_("Language"), h("div.languages", tags.map(choice))),
			unreached,
		),
	);

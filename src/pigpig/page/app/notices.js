// What only the app has to say: that it is working something out, or cannot save.

import { fill, find, h } from "../ui/dom.js";
import { _, languageReady } from "../ui/language.js";
import { placeNotices } from "../ui/notices.js";
import { state } from "./python.js";

await languageReady;

const [warning, working] = [h("div.unsaved", { "aria-live": "polite" }), h("div.working")];
const bar = h("progress");

function draw() {
	document.documentElement.toggleAttribute("data-loading", !state.ready);
	if (state.storing === Boolean(warning.firstChild)) {
		fill(warning, !state.storing && h("p.notice", _("Not saved: storage is full or off.")));
	}
	const wait = [...state.waits.values()].find(({ place }) => place === location.hash);
	const waiting = Boolean(wait) && state.jobs.size > 0;
	if (waiting !== Boolean(working.firstChild)) {
		bar.setAttribute("aria-label", _("Working out the odds…"));
		fill(working, waiting && h("p.notice", _("Working out the odds…"), bar));
	}
	const done = [...state.jobs.values()].find(({ topic }) => topic === wait?.topic)?.done;
	if (done) bar.value = done;
	else bar.removeAttribute("value");
}

placeNotices();
find(".notices")?.append(warning, working);
state.addEventListener("change", draw);
addEventListener("hashchange", draw);
draw();

// What only the app has to say: that it is working something out, or that stars may be lost.

import { fill, find, h } from "../ui/dom.js";
import { placeNotices } from "../ui/notices.js";
import { state } from "./python.js";

const UNSAVED = "Not saved: storage is full or off.";
const SAFARI = "Safari can forget your stars. Install to keep them: Share, then ";

const [warning, working] = [h("div.unsaved", { "aria-live": "polite" }), h("div.working")];
const bar = h("progress", { "aria-label": "Working out the odds" });

/** Safari clears a site's storage after a week of use without a visit, unless it is installed. */
function safariNotice() {
	if (!("standalone" in navigator) || navigator.standalone) return;
	const add = navigator.maxTouchPoints ? "Add to Home Screen." : "Add to Dock.";
	return h("footer.install", SAFARI + add);
}

function draw() {
	document.documentElement.toggleAttribute("data-loading", !state.ready);
	if (state.storing === Boolean(warning.firstChild)) {
		fill(warning, !state.storing && h("p.notice", UNSAVED));
	}
	const waiting = state.waiting && state.jobs.size > 0;
	if (waiting !== Boolean(working.firstChild)) {
		fill(working, waiting && h("p.notice", "Working out the odds…", bar));
	}
	const done = [...state.jobs.values()].at(-1)?.done; // The player may have left the others.
	if (done) bar.value = done;
	else bar.removeAttribute("value");
}

placeNotices();
find(".notices")?.append(warning, working);
document.body.append(safariNotice() ?? "");
state.addEventListener("change", draw);
draw();

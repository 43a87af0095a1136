// Advice at the foot of the screen, where the browser may not keep the games: in a frame, or Safari.

import { recall } from "../device/memory.js";
import { players } from "../device/players.js";
import { fill, h } from "../ui/dom.js";
import { _, languageReady } from "../ui/language.js";

const footer = h("footer.advice-line");

/** A framed page gets storage of its own, or none. */
function ownTab() {
	const href = location.hash === "#workshop" ? "./#workshop" : "./";
	return h("a", { href, target: "_blank" }, _("Open Pig Pig in its own tab, to keep your games."));
}

/**
 * Safari clears a site's storage after a week of use without a visit, unless it is installed; and
 * the installed app starts with storage of its own, which is empty.
 */
function install() {
	const how = navigator.maxTouchPoints
		? _("Tap Share, then Add to Home Screen.")
		: _("Click Share, then Add to Dock.");
	if (!recall("seats")?.length && players().every((player) => player.removable)) {
		return (
			!location.hash && [_("Install before you play, so that Safari keeps your stars."), " ", how]
		);
	}
	if (!location.hash) {
		return [_("Safari can forget your stars."), " ", h("a", { href: "#backup" }, _("Keep them"))];
	}
	const steps = [
		_("Save a backup here."),
		how,
		_("Open the installed Pig Pig. Choose the name at the top, Backup, and Add from a backup."),
	];
	return (
		location.hash === "#backup" &&
		h(
			"ol",
			steps.map((step) => h("li", step)),
		)
	);
}

function draw() {
	const safari = "standalone" in navigator && !navigator.standalone;
	fill(footer, self === top ? safari && install() : ownTab());
}

await languageReady;
document.body.append(footer);
addEventListener("hashchange", draw);
draw();

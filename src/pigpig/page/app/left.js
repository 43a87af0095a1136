// For the server's own page, in a browser that has played in the app at this address.

import { remember } from "../device/memory.js";
import { h, weave } from "../ui/dom.js";
import { _ } from "../ui/language.js";
import { loadStyle } from "../ui/style.js";

remember("moved", "back"); // What is played here from now on has yet to reach the app.
await loadStyle("app");

const said = _(
	"Your newer games and stars are safe in this browser. They show when the server runs {command}",
);
const dismiss = (/** @type {Event} */ event) => {
	event.preventDefault();
	remember("moved", "back, and told");
	footer.remove();
};
const footer = h("footer.advice-line", [
	weave(said, { command: h("code", "pigpig serve --app") }),
	" ",
	h("a", { href: "#", onclick: dismiss }, _("Hide this")),
]);
document.body.append(footer);

// Saying the game aloud, for a player who cannot read.

import { recall, remember } from "../device/memory.js";
import { button, toggle } from "./controls.js";
import { s } from "./dom.js";
import { _, language, suits } from "./language.js";
import { toast } from "./notices.js";
import { muted, toggleMute } from "./sound.js";

const BUBBLE =
	"M5 4h14q2 0 2 2v8q0 2-2 2h-7l-5 5v-5H5q-2 0-2-2V6q0-2 2-2M8 10h.1M12 10h.1M16 10h.1";

/** @type {SpeechSynthesis | undefined} */
const synthesis = globalThis.speechSynthesis;
/** @type {string[]} */
let waiting = [];

synthesis?.getVoices(); // Asking makes the browser load them.

const speaks = () => recall("speaks") ?? false;

// Safari speaks only once a tap has started it.
const wake = () => speaks() && synthesis?.speak(new SpeechSynthesisUtterance(""));
addEventListener("click", wake, { capture: true, once: true });

/** A voice for the reader's language, and never one that sends the players' names to a server. */
function ownVoice() {
	const own = synthesis?.getVoices().filter((voice) => voice.localService) ?? [];
	const fluent = own.filter(({ lang }) => suits(lang, language()));
	const inRegion = (/** @type {string} */ tag) => fluent.find(({ lang }) => suits(lang, tag) > 1);
	const usual = fluent.find((voice) => voice.default);
	return usual ?? inRegion(navigator.language) ?? inRegion(language()) ?? fluent[0];
}

function sayNext() {
	const [voice, text] = [ownVoice(), waiting.shift()];
	if (!voice || !text || muted()) return;
	const utterance = new SpeechSynthesisUtterance(text);
	Object.assign(utterance, { voice, lang: voice.lang, onend: sayNext, onerror: sayNext });
	synthesis?.speak(utterance);
}

/**
 * Say something, if the switch is on. When play outruns the voice, older words are dropped.
 * @param {string | undefined} text
 */
export function speak(text) {
	if (!text || !speaks()) return;
	waiting = synthesis?.speaking ? [...waiting.slice(-1), text] : [text];
	if (!synthesis?.speaking) sayNext();
}

export function stopSpeaking() {
	waiting = [];
	if (synthesis?.speaking) synthesis.cancel();
}

/** @param {boolean} wanted */
function setSpeech(wanted) {
	const on = wanted && Boolean(ownVoice());
	if (wanted && !on)
		toast(_("This device has no voice for this language. Add one in its settings."));
	remember("speaks", on);
	if (on && muted()) toggleMute();
	stopSpeaking();
	speak(_("I will say whose turn it is, and the numbers."));
	for (const control of document.querySelectorAll(".speaks")) {
		if (control instanceof HTMLInputElement) control.checked = on;
		else control.ariaPressed = `${on}`;
	}
}

/** After a change of language: speak on in it, or say that there is no voice for it. */
export const changeVoice = () => speaks() && setSpeech(true);

/** The switch, for a bar. */
export function speechButton() {
	const state = { "aria-pressed": speaks() };
	const control = button("round speaks", "", _("Read aloud"), () => setSpeech(!speaks()), state);
	control.prepend(
		s("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, s("path", { d: BUBBLE })),
	);
	return control;
}

/** The switch, for a form or a dialog. */
export function speechSwitch() {
	const { element, input } = toggle(
		_("Read aloud"),
		speaks(),
		_("Says whose turn it is, and the numbers."),
	);
	input.classList.add("speaks");
	input.addEventListener("change", () => setSpeech(input.checked));
	return element;
}

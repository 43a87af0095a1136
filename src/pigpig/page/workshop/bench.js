// One player's workshop: the step, the editor, and what came of running the code.

/** @import { Course, Fault, Order } from "./shapes.js" */
import { currentPlayer } from "../device/players.js";
import { playerChip } from "../ui/chip.js";
import { button, confirmFirst, dialog } from "../ui/controls.js";
import { fill, find, h } from "../ui/dom.js";
import { guard } from "../ui/guard.js";
import { confetti } from "../ui/motion.js";
import { toast } from "../ui/notices.js";
import { bar, go } from "../ui/screen.js";
import { play } from "../ui/sound.js";
import { Editor } from "./editor.bundle.js";
import { Notebook } from "./notebook.js";
import { Unavailable, work } from "./pythons.js";
import { Results } from "./results.js";
import { withCode } from "./words.js";

const MAX_BYTES = 200_000;
const UNSAVED = "Your code is not saved on this device. Download it before you leave.";

export class Bench {
	#course;
	#editor;
	#results;
	#notebook;
	#unsaved = h("p.not-kept", { role: "alert" });
	#step = h("section.card.step");
	#fault = h("p.fault", { role: "alert" });
	#printed = h("pre.printed", { tabindex: 0, role: "group", "aria-label": "What it printed" });
	#run = button("go", "play", "Run", () => void this.run());
	#chooser = h("input", { type: "file", hidden: true, onchange: () => this.#open() });
	/** @type {AbortController | undefined} */
	#running;
	#interrupted = false;

	/** @param {Course} course @param {string} name */
	constructor(course, name) {
		this.#course = course;
		this.#results = new Results(course);
		this.#editor = new Editor(course.starter, {
			changed: () => this.#changed(),
			run: () => this.run(),
		});
		this.#notebook = new Notebook(name, {
			read: () => this.#draw(),
			saved: (is) =>
				is === Boolean(this.#unsaved.firstChild) && fill(this.#unsaved, !is && UNSAVED),
		});
	}

	/** Take up what this tab or another has kept. */
	recall() {
		return this.#notebook.read();
	}

	get code() {
		return this.#editor.code;
	}

	/** @param {AbortSignal} signal @returns {import("../ui/screen.js").Screen} */
	screen(signal) {
		signal.addEventListener("abort", () => {
			this.#interrupted = Boolean(this.#running);
			this.#running?.abort();
		});
		if (this.#interrupted) this.run();
		const desk = h("section.card.desk", { "aria-label": "Your code" }, [
			this.#editor.element,
			this.#fault,
			this.#unsaved,
			h(
				"div.row",
				this.#run,
				button("", "", "Play against it", () => go("workshop/play")),
			),
			this.#printed,
			h("div.row", [
				button("slim", "", "Download", () => this.#download()),
				button("slim", "", "Open a file", () => this.#chooser.click()),
				button("slim", "", "Start again", () => this.#startAgain()),
			]),
			h("p.small", withCode(this.#course.fields)),
			this.#chooser,
		]);
		const columns = [
			h("div.stack", h("div", playerChip(currentPlayer(), "workshop")), this.#step, desk),
			h("div.stack", this.#results.element, this.#results.advice),
		];
		const title = "Build a monster";
		return {
			classes: "scrolling workshop",
			title,
			parts: [bar(title), h("div.panels", { lang: "en" }, columns)],
		};
	}

	async run() {
		this.#forgetRun();
		const running = new AbortController();
		this.#running = running;
		this.#editor.mark(null);
		this.#results.say("Running…");
		this.#results.element.dataset.running = "true";
		// On a phone this moves other buttons under the finger.
		guard(find(".workshop .panels"));
		this.#results.element.scrollIntoView({ block: "nearest" });
		try {
			await work(["trial", this.code, this.#done], running.signal, (order) => this.#follow(order));
		} catch (error) {
			this.lost(error);
		} finally {
			if (this.#running === running) {
				this.#running = undefined;
				this.#results.element.dataset.running = "false";
			}
		}
	}

	/** @param {Fault} fault */
	blame({ line, text }) {
		this.#interrupted = false;
		this.#results.clear("Mend your code, and run it again.");
		fill(this.#fault, text);
		this.#editor.mark(line);
		this.#fault.scrollIntoView({ block: "nearest" });
	}

	/** @param {unknown} error */
	lost(error) {
		if (!(error instanceof Unavailable)) throw error;
		this.blame({ line: null, text: "Python did not start. Check the network, and run it again." });
		this.#results.say("");
	}

	/** @param {Order} order */
	#follow({ printed, fault, status, result, advice, done }) {
		if (printed) this.#printed.append(printed);
		if (fault) this.blame(fault);
		if (status) this.#results.say(status);
		if (result) this.#results.show(result);
		if (advice) this.#results.advise(advice);
		if (!done) return;
		this.#notebook.write({ code: this.code, done });
		this.#drawStep();
		toast(`Step ${done} is done!`);
		play("hold");
		confetti();
	}

	get #done() {
		return Math.max(0, Math.min(this.#notebook.work.done, this.#course.steps.length - 1));
	}

	get #noted() {
		return this.#notebook.work.code ?? this.#course.starter;
	}

	#changed() {
		this.#forgetRun();
		if (this.code !== this.#noted) this.#notebook.write({ code: this.code, done: this.#done });
	}

	/** Figures and faults are true only of the code that was run. */
	#forgetRun() {
		this.#running?.abort();
		this.#interrupted = false;
		fill(this.#fault);
		fill(this.#printed);
		this.#results.clear();
	}

	#startAgain() {
		const text = "Your code and your steps will be gone. To keep the code, download it first.";
		confirmFirst("Start again?", text, "Start again", () => {
			this.#notebook.write({ code: null, done: 0 });
			this.#forgetRun();
			this.#draw();
		});
	}

	#draw() {
		if (this.code !== this.#noted) this.#editor.code = this.#noted;
		this.#drawStep();
	}

	#drawStep() {
		const { title, text, goal, level, answer } = this.#course.steps[this.#done];
		const help = () => dialog("One answer", h("pre.printed", answer));
		fill(this.#step, [
			h("h2", title),
			h("p", withCode(text)),
			goal && h("div.aim-line", h("b", goal), button("slim", "hint", "I'm stuck", help)),
		]);
		this.#results.aimAt(level);
	}

	#download() {
		const href = URL.createObjectURL(new Blob([this.code], { type: "text/x-python" }));
		h("a", { href, download: "bot.py" }).click();
		setTimeout(() => URL.revokeObjectURL(href), 60_000);
	}

	async #open() {
		const file = this.#chooser.files?.[0];
		if (!file) return;
		const code = file.size > MAX_BYTES ? undefined : await textOf(file);
		this.#chooser.value = "";
		if (code === undefined) return toast("Choose a Python file, such as bot.py, of up to 200 KB.");
		const replace = () => {
			this.#editor.code = code;
		};
		if ([this.#course.starter, code].includes(this.code)) return replace();
		confirmFirst("Replace your code?", `${file.name} will take its place.`, "Replace", replace);
	}
}

/** Windows can save text as UTF-16 or Windows-1252. Nothing if it is not text. @param {File} file */
async function textOf(file) {
	const bytes = new Uint8Array(await file.arrayBuffer());
	const marked = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.slice(0, 2).join()];
	let text;
	try {
		text = new TextDecoder(marked, { fatal: !marked }).decode(bytes);
	} catch {
		text = new TextDecoder("windows-1252").decode(bytes);
	}
	return text.includes("\0") ? undefined : text;
}

// Runs in the page, for `fits` in pages.py. It looks at the dialog on top, or else at the screen.

function layoutFaults() {
	const top = [...document.querySelectorAll("main, dialog[open]")].at(-1);
	const all = (selector) => [...top.querySelectorAll(selector)].filter((e) => e.checkVisibility());
	const label = (e) => e.ariaLabel || e.textContent.slice(0, 30) || e.outerHTML.slice(0, 50);
	const overlap = (a, b) =>
		Math.min(a.right, b.right) - Math.max(a.left, b.left) > 2 &&
		Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 2;
	const box = (e) => e.getBoundingClientRect();
	const faults = [];

	const root = document.documentElement;
	if (root.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
	if (root.scrollHeight > innerHeight) faults.push("the page is taller than the window");
	for (const e of [top, ...all(".panels")].filter((e) => e.matches("dialog, .panels"))) {
		if (e.scrollWidth > e.clientWidth) faults.push(`${label(e)} scrolls sideways`);
	}
	for (const e of all("h1, h2, p, li, .button, .character")) {
		const { left, right } = box(e);
		if (left < -1 || right > innerWidth + 1) faults.push(`${label(e)} is off the side`);
	}
	for (const e of all(".button:not(.round), .preset, .bar-title")) {
		if (e.scrollWidth > e.clientWidth + 1) faults.push(`${label(e)} spills out of its box`);
	}
	const pins = all(".pin circle").map(box);
	if (pins.some((a) => pins.some((b) => a !== b && overlap(a, b)))) faults.push("pins overlap");

	for (const control of all("button, a, input, select, summary")) {
		// Only a list may need scrolling, and then the control must come wholly into view.
		if (control.closest("dialog, .panels")) control.scrollIntoView({ block: "nearest" });
		const { x, y, width, height, bottom } = box(control);
		if (y < -1 || bottom > innerHeight + 1) faults.push(`${label(control)} is off the screen`);
		if (Math.min(width, height) < 24) faults.push(`${label(control)} is too small to tap`);
		const spots = [0.25, 0.5, 0.75].map((share) => [x + share * width, y + share * height]);
		const hits = spots.map((spot) => document.elementFromPoint(...spot));
		// These take no tap themselves, but they can hide a control from sight.
		const overlays = all(".notices p, .bubble").filter((e) => !e.contains(control));
		const cover =
			hits.find((hit) => hit && !control.contains(hit)) ??
			overlays.find((e) => overlap(box(e), box(control)));
		if (cover) faults.push(`${label(control)} is covered by ${label(cover)}`);
	}
	for (const e of [top, ...all(".panels")]) e.scrollTo(0, 0);
	return faults;
}

// Text that is cut off, lies outside its box or the screen, or breaks inside a word.
function textFaults() {
	const top = [...document.querySelectorAll("main, dialog[open]")].at(-1);
	const faults = [];
	const texts = document.createTreeWalker(top, NodeFilter.SHOW_TEXT);
	const range = document.createRange();
	while (texts.nextNode()) {
		const text = texts.currentNode;
		const parent = text.parentElement;
		const skipped = parent.closest(".unseen, bdi, code, .link, .fingerprint, option, textarea");
		if (skipped || !/\p{L}{2}/u.test(text.data) || !parent.checkVisibility()) continue;
		const fault = (what) => faults.push(`${top.className}: "${text.data}" ${what}`);
		range.selectNodeContents(text);
		const { left, right, top: upper, bottom, width } = range.getBoundingClientRect();
		if (!width) continue;
		if (left < -1 || right > innerWidth + 1) fault("is off the side");
		let scrolls = false;
		for (let e = parent; e !== document.body; e = e.parentElement) {
			const [box, style] = [e.getBoundingClientRect(), getComputedStyle(e)];
			scrolls ||= /auto|scroll/.test(style.overflowY);
			const holds = e.matches(".button, .card, .bubble, .notice, .bar-title, .tile");
			if (!holds && style.overflowX === "visible") continue;
			if (left < box.left - 1 || right > box.right + 1) fault("is too wide for its box");
			if (!scrolls && (upper < box.top - 8 || bottom > box.bottom + 8)) fault("is too tall");
		}
		if (!scrolls && (upper < -8 || bottom > innerHeight + 8)) fault("is off the screen");
		for (const word of text.data.matchAll(/\p{Script=Latin}{2,}/gu)) {
			range.setStart(text, word.index);
			range.setEnd(text, word.index + word[0].length);
			const lines = new Set([...range.getClientRects()].map(({ y }) => Math.round(y)));
			if (lines.size > 1) fault(`breaks inside "${word[0]}"`);
		}
	}
	return faults;
}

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

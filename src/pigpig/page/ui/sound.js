// Sounds, made on the spot.

import { recall, remember } from "../device/memory.js";

/** @typedef {[start: number, seconds: number, fromHz: number, toHz: number, wave?: OscillatorType]} Note */

/** @type {(step: number, length: number, pitches: number[]) => Note[]} */
export const tune = (step, length, pitches) => pitches.map((hz, n) => [n * step, length, hz, hz]);

/** @satisfies {Record<string, Note[]>} */
const SOUNDS = {
	roll: [0, 0.07, 0.15, 0.25, 0.37].map((at, n) => [at, 0.035, 900 - 90 * n, 240, "square"]),
	gain: tune(0.06, 0.12, [660, 880]),
	hold: tune(0.07, 0.2, [988, 1319, 1568, 2093]),
	bust: [
		[0, 0.2, 294, 270, "sawtooth"],
		[0.22, 0.5, 247, 120, "sawtooth"],
	],
	turn: tune(0.11, 0.2, [523, 784]),
	oink: [
		[0, 0.11, 190, 330, "sawtooth"],
		[0.16, 0.15, 300, 150, "sawtooth"],
	],
	win: tune(0.13, 0.32, [523, 659, 784, 1047, 784, 1047, 1319]),
	lose: tune(0.2, 0.32, [523, 440, 349, 392]),
};

/** @type {AudioContext | undefined} */
let audio;

function wake() {
	if (muted()) return;
	audio ??= new AudioContext();
	audio.resume();
}

// Browsers allow sound only after a tap or a key.
for (const gesture of ["click", "keydown"]) addEventListener(gesture, wake, true);

export const muted = () => recall("muted") ?? false;

export function toggleMute() {
	remember("muted", !muted());
	if (muted()) globalThis.speechSynthesis?.cancel();
	document.querySelector(".mute")?.setAttribute("aria-pressed", `${muted()}`);
}

/** Play a sound; `pitch` multiplies every note. @param {keyof typeof SOUNDS | Note[]} sound */
export function play(sound, pitch = 1) {
	if (muted() || audio?.state !== "running") return;
	const notes = typeof sound === "string" ? SOUNDS[sound] : sound;
	for (const [delay, length, from, to, wave = "triangle"] of notes) {
		const start = audio.currentTime + delay;
		const note = new OscillatorNode(audio, { type: wave });
		const volume = new GainNode(audio);
		note.frequency.setValueAtTime(from * pitch, start);
		note.frequency.exponentialRampToValueAtTime(to * pitch, start + length);
		volume.gain.setValueAtTime(wave === "triangle" ? 0.2 : 0.06, start);
		volume.gain.exponentialRampToValueAtTime(0.002, start + length);
		note.connect(volume).connect(audio.destination);
		note.start(start);
		note.stop(start + length);
	}
}

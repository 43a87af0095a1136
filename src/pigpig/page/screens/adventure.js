// The adventure. The address is #adventure, or #adventure/ID for a run, or #adventure/CODE for a friend's.

/** @import { Run } from "../net/adventure.js" */
import { camp } from "../adventure/camp.js";
import { ending } from "../adventure/ending.js";
import { Fight } from "../adventure/fight.js";
import { offer } from "../adventure/offer.js";
import { noteFingerprint } from "../device/fingerprints.js";
import { ask } from "../device/token.js";
import { failure } from "../net/failure.js";
import { wait } from "../ui/motion.js";
import { toast } from "../ui/notices.js";
import { go } from "../ui/screen.js";
import { loadStyle } from "../ui/style.js";

await loadStyle("adventure");

/**
 * What a run's screens are given.
 * @typedef {object} Guide
 * @property {AbortSignal} signal
 * @property {(run: Run) => void} onward Shows whatever comes next.
 * @property {(step: Promise<Run>) => Promise<Run>} taken Settles only if the step is answered, and the player is still here.
 */

/** @param {import("../ui/screen.js").Visit} visit */
export async function open({ path: [, id], signal }) {
	if (!/^\w{6}$/.test(id ?? "")) return camp(id || undefined, signal);
	const afresh = () => signal.aborted || go(`adventure/${id}`);
	/** @type {Guide} */
	const guide = {
		signal,
		onward(run) {
			if (signal.aborted) return;
			if (run.outcome) afresh();
			else if (run.offers) offer(run, run.offers, guide);
			else if (run.game) new Fight(run, run.game, guide);
		},
		async taken(step) {
			try {
				const run = await step;
				if (!signal.aborted) return run;
			} catch (error) {
				// It may have counted, or another tab has played on. What is stored decides.
				const { status, message } = failure(error);
				if (status !== 409 && !signal.aborted) toast(message);
				wait(status === 409 ? 0 : 1500).then(afresh);
			}
			return new Promise(() => {});
		},
	};
	const run = await ask("GET page/adventures/{id}", { id });
	if (run.over) return ending(run, await ask("GET page/adventures/{id}/end", { id }), signal);
	if (run.fingerprint) noteFingerprint(id, run.fingerprint);
	guide.onward(run);
}

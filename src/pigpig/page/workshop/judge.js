// The worker of the workshop's judge, which has the dice and runs no code of the pupil's.

import { loadPython } from "../app/runtime.js";
import { serve } from "./serve.js";

serve(self, async () => (await loadPython("whole")).pyimport("pigpig.lab.workshop.judge").Judge());

/** The embedded judge for a run that named none and can do without. It is fetched only once a question needs it. */
import { AssizeError } from "../base/errors.js";
import type { Feedback } from "../base/feedback.js";
import { NoReply } from "../models/brake.js";
import type { Judge } from "../models/judge.js";

/** If the judge cannot be had, every question fails with "no_judge". */
export function defaultJudge(obtain: () => Promise<Judge>, feedback: Feedback): Judge {
  const doWithout = (error: unknown): never => {
    if (!(error instanceof AssizeError)) throw error;
    const [why] = error.message.split("\nNo other judge");
    feedback.warn(
      `Going on with evidence alone. ${why} To use another judge, pass --judge; --judge none silences this warning.`,
    );
    throw new NoReply("no_judge", "No judge is available.");
  };
  let obtained: Promise<Judge> | undefined;
  return {
    name: "local",
    async ask(request, options) {
      obtained ??= obtain().catch(doWithout);
      return (await obtained).ask(request, options);
    },
  };
}

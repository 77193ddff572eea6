import { type Command, RESUMES } from "../shared/command.js";
import { CHECK_OPTIONS } from "./options.js";

export const command: Command<typeof CHECK_OPTIONS> = {
  arguments: {
    "[base]": "the branch or commit that the change is held against (default: HEAD)",
    "[branches...]": "check these in place of the working tree; several are ranked",
  },
  options: CHECK_OPTIONS,
  mainFlags:
    "--problem --test-command --environment --rules --judge --base-url --max-cost --fail-on --fail-under --hook --out --json --markdown",
  examples: [
    '--problem "The average of no prices should be 0."',
    "main --problem issue.md --rules rules.md --markdown comment.md",
    "main agent-1 agent-2 --problem issue.md --judge openai:ID",
  ],
  distrustsFolder: true,
  runsCode: true,
  whenInterrupted: RESUMES,
  async run(call) {
    // The sandbox's Python takes a while to answer, and can do that while the rest loads. A failure shows when it is needed.
    const { findPython } = await import("../../execution/sandbox/python-install.js");
    findPython().catch(() => {});
    return (await import("./as-typed.js")).checkAsTyped(call);
  },
};

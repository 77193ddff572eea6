#!/usr/bin/env node
import { Argument, Command, CommanderError } from "commander";
import { AssizeError, codeOf, EXIT } from "../base/errors.js";
import { packageVersion } from "../base/paths.js";
import { printable } from "../base/printable.js";
import { withoutFireSpellings } from "./evalplus-args.js";
import { addAuditFlags } from "./flags/audit.js";
import { addCompareFlags, addTournamentFlags } from "./flags/compare.js";
/** Declares the commands. Their code is imported only when one runs, which keeps `--help` quick. */
import { addDiffFlags } from "./flags/gate.js";
import { addGenerateFlags } from "./flags/generate.js";
import { addPairsFlags } from "./flags/pairs.js";
import { addProbeFlags } from "./flags/probe.js";
import { addReduceFlags } from "./flags/reduce.js";
import { addSanitizeFlags, addSyncheckFlags } from "./flags/sanitize.js";
import { addScoreFlags } from "./flags/score.js";
import { addServeFlags } from "./flags/serve.js";
import { addSynthesizeFlags } from "./flags/synthesize.js";
import { addTestFlags } from "./flags/test.js";
import { number } from "./flags/values.js";

const program = new Command("assize")
  .description("Tells you how good model-written code is, why, and how far to trust that answer.")
  .version(packageVersion())
  .showHelpAfterError("Add --help to see what it takes.")
  .exitOverride();

addScoreFlags(program.command("score").description("grade each sample")).action(
  async (files, _flags, command) => {
    process.exitCode = await (await import("./actions/score.js")).scoreCommand(files, command);
  },
);

addTournamentFlags(
  addScoreFlags(
    program.command("rank").description("pick the best sample of each task; further metrics break ties"),
  ),
).action(async (files, _flags, command) => {
  process.exitCode = await (await import("./actions/score.js")).scoreCommand(files, command);
});

addCompareFlags(program.command("compare").description("judge pairs of answers in both orders")).action(
  async (files, _flags, command) => {
    process.exitCode = await (await import("./actions/compare.js")).compareCommand(files, command);
  },
);

addGenerateFlags(program.command("generate").alias("codegen").description("get samples from a model")).action(
  async (words, _flags, command) => {
    process.exitCode = await (await import("./actions/generate.js")).generateCommand(words, command);
  },
);

addTestFlags(
  program
    .command("test")
    .alias("evaluate")
    .description("run each sample's tests in a sandbox, and give pass@k"),
).action(async (files, _flags, command) => {
  process.exitCode = await (await import("./actions/test.js")).testCommand(files, command);
});

addDiffFlags(
  program
    .command("diff")
    .description("set two runs side by side: what got better or worse, and whether that is noise"),
).action(async (before, after, flags) => {
  process.exitCode = await (await import("./actions/diff.js")).diffCommand(before, after, flags);
});

addReduceFlags(
  program.command("reduce").description("find the few tests that catch what the whole suite catches"),
).action(async (files, _flags, command) => {
  process.exitCode = await (await import("./actions/reduce.js")).reduceCommand(files, command);
});

addPairsFlags(
  program
    .command("pairs")
    .description("build verified pairs of a right and a wrong answer, to test a judge on"),
).action(async (files, _flags, command) => {
  process.exitCode = await (await import("./actions/pairs.js")).pairsCommand(files, command);
});

addSynthesizeFlags(
  program
    .command("synthesize")
    .description("turn good programs with tests into a benchmark graded by effort, to test a judge on"),
).action(async (files, _flags, command) => {
  process.exitCode = await (await import("./actions/synthesize.js")).synthesizeCommand(files, command);
});

addAuditFlags(
  program.command("audit").description("measure how well a judge's scores agree with labels"),
).action(async (input, flags) => {
  process.exitCode = await (await import("./actions/audit.js")).auditCommand(input, flags);
});

addProbeFlags(
  program.command("probe").description("measure how a judge moves under edits that should not matter"),
).action(async (files, _flags, command) => {
  process.exitCode = await (await import("./actions/probe.js")).probeCommand(files, command);
});

addSanitizeFlags(
  program.command("sanitize").description("write each sample as a program, without prose or usage lines"),
).action(async (samples, flags) => {
  process.exitCode = await (await import("./actions/sanitize.js")).sanitizeCommand(samples, flags);
});

addSyncheckFlags(
  program.command("syncheck").description("find missing, empty and unparsable samples"),
).action(async (samples, dataset, flags) => {
  process.exitCode = await (await import("./actions/syncheck.js")).syncheckCommand(samples, dataset, flags);
});

program
  .command("view")
  .description("open runs in a browser: read their reports, and label their samples")
  .argument("<runs...>", "run folders")
  .option("--label", "start at the labelling page, as a run of synthesize does anyway")
  .option("-m, --metric <name>", "label on this metric's scale (default: the run's first)")
  .option("--scale <min-max>", "label with these whole numbers instead, such as 1-5")
  .option("--rater <name>", "who decides (default: your account's name)")
  .option("--origin <origin>", "whether the rater is a person (default) or a model")
  .option("--all", "for a run of synthesize: every program, not just the calibration subset")
  .option("--port <n>", "default: the first free one from 4870", number)
  .action(async (runs, flags) => (await import("./actions/view.js")).viewCommand(runs, flags));

addServeFlags(
  program.command("serve").description("score batches over HTTP, with the sandbox and the judge kept warm"),
).action(async (_flags, command) => {
  process.exitCode = await (await import("./actions/serve.js")).serveCommand(command);
});

program
  .command("calibrate")
  .description("fit the probabilities of verdict and evidence to your own labels")
  .argument("<run>", "a run folder, or its results.jsonl")
  .option("--score <name>", "verdict or evidence (default: verdict, if the run has it)")
  .option("--label <name>", "a column, or a metric such as tests (default: label)")
  .option("--labels <file>", "labels by id in a second file, or a SWE-bench report")
  .option("--pass-at <x>", "for graded labels: the lowest that counts as a pass", number)
  .option("-o, --out <file>", "the file to write (default: calibration.json)")
  .option("--json", "print that file and nothing else")
  .action(async (input, flags) => (await import("./actions/calibrate.js")).calibrateCommand(input, flags));

program
  .command("init")
  .description("write a configuration file, a rubric and a few samples to start from")
  .argument("[folder]", "default: this one")
  .option("--json", "print the answer as JSON")
  .action(async (folder, flags) => (await import("./actions/init.js")).initCommand(folder, flags));

program
  .command("schema")
  .description("print the JSON Schema of the configuration file, or of a rubric")
  .addArgument(new Argument("<kind>").choices(["config", "rubric"]))
  .action(async (kind) => console.log((await import("./schema.js")).schemaText(kind)));

program
  .command("doctor")
  .description("show what this machine can do, and how to add the rest")
  .option("--json", "print the checks as JSON")
  .action(async (flags) => {
    process.exitCode = await (await import("./actions/doctor.js")).doctorCommand(flags);
  });

program
  .command("libraries")
  .description("fetch the libraries that the known data sets need")
  .argument("[languages...]", "default: python, javascript, java, cpp and go")
  .option("--json", "print the answer as JSON")
  .action(async (languages, flags) => {
    process.exitCode = await (await import("./actions/libraries.js")).librariesCommand(languages, flags);
  });

program
  .command("cache")
  .description("show where replies and executions are stored, and how many")
  .option("--clear", "delete them all")
  .option("--json", "print the answer as JSON")
  .action(async (flags) => (await import("./actions/cache.js")).cacheCommand(flags));

// A reader that has seen enough, such as `head`, is no failure.
for (const stream of [process.stdout, process.stderr]) {
  stream.on("error", (error) => {
    if (codeOf(error) !== "EPIPE") process.exitCode = EXIT.usage;
  });
}

function report(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.usage;
  const isExpected = error instanceof AssizeError;
  console.error(
    printable(
      isExpected ? `error: ${error.message}` : `unexpected error: ${(error as Error)?.stack ?? error}`,
    ),
  );
  return isExpected ? error.exitCode : EXIT.usage;
}

// Node's own status for a crash is 1, which scripts would take for a failed gate.
process.on("uncaughtException", (error) => process.exit(report(error)));

process.once("beforeExit", () =>
  process.exit(
    report(new AssizeError("A scorer's promise never settled. Make it return or throw on every path.")),
  ),
);

await program
  .parseAsync(withoutFireSpellings(program, process.argv.slice(2)), { from: "user" })
  .catch((error) => {
    process.exitCode = report(error);
  });
// A user's scorer may have left a timer or a socket open.
await Promise.all(
  [process.stdout, process.stderr].map((stream) => new Promise((flushed) => stream.write("", flushed))),
);
process.exit();

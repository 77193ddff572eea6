import { flag, group } from "../flags/flag.js";
import { CHOICE, PROBLEM, READING, TASKS } from "../flags/input.js";
import { metricFlag, SCORING } from "../flags/metrics.js";
import { JUDGE } from "../flags/models.js";
import { CONFIG } from "../flags/output.js";
import { collect, number } from "../flags/values.js";
import { CALLS, RUNNING, WORK } from "../flags/work.js";
import type { Usage } from "./usage.js";

const SERVER = "The server:";

const VIEW: Usage = {
  name: "view",
  summary: "open runs in a browser: read their reports, and label their samples",
  arguments: { "<runs...>": "run folders" },
  input: "a run folder",
  flags: {
    ...group("Labelling:", {
      label: flag("--label", "start at the labelling page, as a run of synthesize does anyway"),
      metric: flag("-m, --metric <name>", "label on this metric's scale (default: the run's first)"),
      scale: flag("--scale <min-max>", "label with these whole numbers instead, such as 1-5"),
      rater: flag("--rater <name>", "who decides (default: your account's name)"),
      origin: flag("--origin <origin>", "whether the rater is a person (default) or a model"),
      all: flag("--all", "for a run of synthesize: every program, not just the calibration subset"),
    }),
    ...group(SERVER, {
      port: flag("--port <n>", "0 takes any free one (default: the first free one from 4870)", number),
    }),
  },
  examples: ["assize-runs/samples", "assize-runs/samples --label"],
  load: () => import("../actions/view.js"),
};

const SERVE: Usage = {
  name: "serve",
  summary: "score batches over HTTP, with the sandbox and the judge kept warm",
  flags: {
    ...group(SERVER, {
      port: flag("--port <n>", "0 takes any free one (default: 4900)", number),
      host: flag("--host <address>", "any but loopback needs a token (default: 127.0.0.1)"),
      tokenFile: flag(
        "--token-file <file>",
        "holds the token that clients must send (default: ASSIZE_TOKEN)",
      ),
      maxRequestMib: flag("--max-request-mib <n>", "the largest request (default: 16)", number),
      maxSamples: flag("--max-samples <n>", "the most samples in a request (default: 4096)", number),
      maxRequests: flag("--max-requests <n>", "requests that are scored at once (default: 8)", number),
      maxQueue: flag(
        "--max-queue <n>",
        "requests that may wait; further ones get 429 (default: 128)",
        number,
      ),
    }),
    ...TASKS,
    ...PROBLEM,
    seed: CHOICE.seed,
    columns: READING.columns,
    ...CONFIG,
    metrics: metricFlag(
      "for requests that name none (default: verdict); a .yaml rubric or a .js scorer must be named here",
    ),
    ...SCORING,
    // Taken only to be refused with advice.
    dryRun: { ...WORK.dryRun, help: undefined },
  },
  examples: ["-m tests --tasks humaneval+"],
  load: () => import("../actions/serve.js"),
};

const WORKER: Usage = {
  name: "worker",
  summary: "make the calls and run the code of runs that have --queue",
  input: "the queue",
  flags: {
    ...group("The worker:", { take: flag("--take <work>", "calls or code: take just that kind of job") }),
    queue: WORK.queue,
    baseUrl: {
      ...JUDGE.baseUrl,
      help: "a server that may be sent this machine's keys; may be repeated",
      parse: collect,
    },
    yes: JUDGE.yes,
    libraries: RUNNING.libraries,
    sandbox: RUNNING.sandbox,
    concurrency: WORK.concurrency,
    rpm: CALLS.rpm,
  },
  examples: ["--queue redis://localhost:6379"],
  load: () => import("../actions/worker.js"),
};

export const SERVERS = [VIEW, SERVE, WORKER];

import { flag, GROUPS, group } from "./flag.js";
import { collect, number, numbers, price } from "./values.js";

/** For every command that runs samples. */
export const RUNNING = group(GROUPS.running, {
  libraries: flag(
    "--library <path>",
    "a virtual environment, jar, node_modules, Go module, or folder of modules or headers; may be repeated",
    collect,
  ),
  k: flag("--k <sizes>", "the sizes for pass@k, such as 1,5 (default: 1,10,100)", numbers),
  baseOnly: flag("--base-only", "leave out EvalPlus's extra tests"),
  testDetails: flag("--test-details", "go on after a failure, and count the tests that pass"),
  minTimeLimit: flag("--min-time-limit <seconds>", "CPU time for one test, at least (default: 4)", number),
  gtTimeLimitFactor: flag(
    "--gt-time-limit-factor <x>",
    "or this many times the reference's time (default: 4)",
    number,
  ),
  suiteTimeLimit: flag(
    "--suite-time-limit <seconds>",
    "CPU time for a suite of argument lists or test code (default: 60)",
    number,
  ),
  maxMemoryMib: flag("--max-memory-mib <n>", "memory for one sample (default: 4096)", number),
  sandbox: flag("--no-sandbox", "run samples with no isolation at all; only for code that you trust"),
});

/** For every command that runs samples or calls a model. */
export const WORK = group(GROUPS.work, {
  dryRun: flag("--dry-run", "check the input and estimate any cost; call no model and write no results"),
  concurrency: flag(
    "-j, --concurrency <n>",
    "samples run at once (default: the cores), and calls in flight to each model (default: 8); 64 with --queue",
    number,
  ),
  queue: flag("--queue <url>", "the Redis through which workers make the calls and run the code"),
  cache: flag("--no-cache", "run every sample again, and ask again for every reply"),
});

/** For every command that calls a model. */
export const CALLS = group(GROUPS.work, {
  maxCost: flag("--max-cost <dollars>", "stop before spending more; works in shuffled order", number),
  price: flag("--price <input,output>", "dollars per million tokens, where the price is not known", price),
  rpm: flag("--rpm <n>", "calls to each model that may start in a minute, on all workers together", number),
  retries: flag("--retries <n>", "further attempts at a failed call (default: 4)", number),
  timeout: flag("--timeout <seconds>", "how long to wait for a reply (default: 600)", number),
  retryUnscored: flag("--retry-unscored", "ask again where a cached reply could not be used"),
});

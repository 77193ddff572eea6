import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";
import { addToolchainsToPath, builtLanguages, missingToolchains } from "./scripts/test-tools.js";
import SlowFirst from "./test/support/slow-first.js";

addToolchainsToPath();

// These files cannot even load without their toolchain. Their languages' tests in contract.test.ts are skipped, which fails CI.
const runnerTests = ({ name }) => `test/sandbox/${name}.test.ts`;
const withoutToolchain = await missingToolchains(
  (await builtLanguages()).filter((each) => existsSync(runnerTests(each))),
);

const WITH_A_MODEL = [
  "test/models/{convert,embedded,encoder,llama-server}.test.ts",
  "test/compare/embedded.test.ts",
];
// One more than the cores, since a test often waits: for a download, a lock or a retry.
const maxWorkers = Math.min(4, availableParallelism() + 1);
// A model's threads spin badly when they have to share their cores.
const threads = process.env.ASSIZE_THREADS ?? String(Math.ceil(availableParallelism() / maxWorkers));

const shared = { setupFiles: ["test/support/setup.ts"], testTimeout: 180_000, hookTimeout: 600_000 };

export default defineConfig({
  test: {
    reporters: ["default", "./test/support/closing-line.js"],
    maxWorkers,
    sequence: { sequencer: SlowFirst },
    projects: [
      {
        test: {
          ...shared,
          name: "plain",
          include: ["test/**/*.test.ts"],
          exclude: [...WITH_A_MODEL, ...withoutToolchain.map(runnerTests)],
          // Files share a process, which then loads the source and the grammars once.
          isolate: false,
        },
      },
      { test: { ...shared, name: "models", include: WITH_A_MODEL, env: { ASSIZE_THREADS: threads } } },
    ],
  },
});

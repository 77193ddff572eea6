import { readTests } from "../../src/input/read-tests.js";
import { checkColumnMap } from "../../src/records/field-names.js";
import { loadInput, sampleOf } from "../../src/runs/load-input.js";
import { Spool } from "../../src/runs/spool.js";
import { testsScorer } from "../../src/scorers/tests/tests-scorer.js";

/** Loads the input as a run of the tests would, and gives each sample's plan without running anything. */
export async function loadPlans(source, { columns = {}, ...options } = {}) {
  const spool = new Spool(0);
  const warnings = [];
  const input = {
    sources: [source],
    columns: checkColumnMap(columns),
    maxRowSize: 2 ** 25,
    skipInvalid: false,
    warn: (message) => warnings.push(message),
    progress: () => {},
    ...options,
  };
  try {
    const { skipped } = await loadInput(input, [testsScorer({})], spool);
    const samples = [...spool.samples("input")].map((spooled) => sampleOf(spooled, spool));
    return { samples, plans: samples.map(readTests), skipped, warnings };
  } finally {
    spool.close();
  }
}

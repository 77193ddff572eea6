import { BaseSequencer } from "vitest/node";

/** Each takes about a minute. Vitest guesses by a file's size, and would leave some of them to run alone at the end. */
const SLOW = [
  "test/install/",
  "test/scorers/cases.test.ts",
  "test/scorers/tests.test.ts",
  "test/models/embedded.test.ts",
  "test/queue/failures.test.ts",
  "test/cli/guides.test.ts",
  "test/languages/contract.test.ts",
];

const isSlow = ({ moduleId }) => SLOW.some((part) => moduleId.includes(part));

export default class SlowFirst extends BaseSequencer {
  async sort(files) {
    const sorted = await super.sort(files);
    return [...sorted.filter(isSlow), ...sorted.filter((file) => !isSlow(file))];
  }
}

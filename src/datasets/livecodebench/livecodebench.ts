/** LiveCodeBench's tasks, which have public tests and packed private ones. */
import { isRecord, tryParseJson } from "../../base/text.js";
import { asText } from "../../records/field-values.js";
import { readCases, subjectOf } from "../../records/tests/cases.js";
import { firstName, listIn, within } from "../../records/tests/members.js";
import type { TestPlan } from "../../records/tests/test-plan.js";
import type { Dataset, FoundTests } from "../dataset.js";
import { unpackTests } from "./packed-tests.js";

const COLUMNS = ["public_test_cases", "private_test_cases"];
const SECONDS = 6;

export const liveCodeBench: Dataset = {
  testColumns: {
    values: COLUMNS,
    // Its samples have a `metadata` of their own, which would hide their task's.
    beside(columns) {
      const metadata = columns.peek("metadata");
      const stated = typeof metadata === "string" ? tryParseJson(metadata) : metadata;
      return isRecord(stated) && asText(stated.func_name) ? { func_name: stated.func_name } : {};
    },
  },
  readTests,
};

function readTests({ members, fields, entryPoint }: FoundTests): TestPlan | undefined {
  if (!firstName(members, COLUMNS)) return undefined;
  const subject = subjectOf(fields, entryPoint);
  const suites = ["public", "private"].flatMap((name) =>
    within(`"${name}_test_cases"`, () => {
      const given = members.get(`${name}_test_cases`) ?? [];
      const isPacked = typeof given === "string" && !/^\s*(\[|$)/.test(given);
      const items = listIn(isPacked ? unpackTests(given) : given, "a list of {input, output, testtype}");
      return items.length === 0 ? [] : [readCases(name, items, subject)];
    }),
  );
  return { suites, conventions: { isContest: true }, timeLimit: SECONDS };
}

/** HumanEval-V's tasks with diagrams, and its files of predictions. */
import { asName } from "../../records/field-values.js";
import type { Dataset, Layout } from "../dataset.js";

const layout: Layout = (columns) => {
  if (!columns.has("qid")) return undefined;
  return {
    // `q7-2` is a variant of `q7`.
    implies: { variant_of: /^(q\d+)-\d+$/.exec(asName(columns.peek("qid")) ?? "")?.[1] },
    promptIsRequest: columns.has("predictions") && !columns.isChosen("prompt"),
  };
};

export const humanEvalV: Dataset = {
  layout,
  testColumns: { code: ["test_script"] },
  readTests: ({ members, readPlainly }) =>
    members.has("test_script") ? { ...readPlainly(), followsStarter: true } : undefined,
  hubDownloads: [
    {
      name: "humaneval-v",
      repository: {
        name: "HumanEval-V/HumanEval-V-Benchmark",
        revision: "8a3465c8cdcd25f65b3e13651e21cef9406e1799",
        isDataset: true,
      },
      path: "data/test-00000-of-00001.parquet",
    },
  ],
};

import { JsonSource } from "../../records/read/json-source.js";
import { parseJson } from "../../values/parse-json.js";
import type { DataFile, Dataset, Download } from "../dataset.js";

const EVALPLUS = "https://github.com/evalplus";
const HUMANEVAL_RELEASE =
  "https://raw.githubusercontent.com/evalplus/humanevalplus_release/200defce9e3429d28ca215b6dd061c0f7f31c18b";
const MBPP_RELEASE =
  "https://raw.githubusercontent.com/evalplus/mbppplus_release/dadf43da556a00f7bacd71cb154f2932757d9144";

const HUMANEVAL_PLUS: DataFile = {
  url: `${HUMANEVAL_RELEASE}/HumanEvalPlus.jsonl.gz`,
  size: 925_932,
  sha256: "272720b90ac375502c8ed23cd791c2a93dfb22a911641a494da74a426c09f101",
};
const HUMANEVAL_MINI: DataFile = {
  url: `${HUMANEVAL_RELEASE}/HumanEvalPlus-Mini.jsonl.gz`,
  size: 57_064,
  sha256: "91486741f1627101021fbe50523df08eebb5b0bf5e804b633dcd5ca3c14dbd2f",
};
const MBPP_PLUS: DataFile = {
  url: `${MBPP_RELEASE}/MbppPlus.jsonl.gz`,
  size: 336_032,
  sha256: "af43697e8791c4c149bdfd6b489d8b5412507551ac20e28a439f650b8225db63",
};

export const downloads: Download[] = [
  { name: "humaneval", files: [HUMANEVAL_PLUS], rows: baseRows },
  { name: "humaneval+", files: [HUMANEVAL_PLUS] },
  { name: "humaneval+mini", otherNames: ["humaneval-mini"], files: [HUMANEVAL_MINI] },
  { name: "mbpp", files: [MBPP_PLUS], rows: baseRows },
  { name: "mbpp+", files: [MBPP_PLUS] },
];

export const uncheckedDownloads: Dataset["uncheckedDownloads"] = [
  {
    name: "humaneval+noextreme",
    url: `${EVALPLUS}/humanevalplus_release/releases/download/v0.1.10/HumanEvalPlus-NoExtreme.jsonl.gz`,
  },
  {
    name: "mbpp+noextreme",
    url: `${EVALPLUS}/mbppplus_release/releases/download/v0.2.0/MbppPlus-NoExtreme.jsonl.gz`,
  },
];

/** A file without its extra tests. */
function baseRows(text: string): object[] {
  return text
    .trim()
    .split("\n")
    .map((line) => {
      const { plus_input: _plus, ...row } = parseJson(line) as Record<string, unknown>;
      return { ...row, base_input: new JsonSource(line).at("base_input")?.text };
    });
}

/** The data sets that can be named in place of a file of samples or tasks. */
import { allRows, baseRows } from "./code-tasks.js";
import { conalaRows, humanEvalRows } from "./ice-score.js";

export interface DataFile {
  url: string;
  size: number;
  sha256: string;
}

export interface Dataset {
  name: string;
  otherNames?: string[];
  files: [main: DataFile, ...others: DataFile[]];
  /** Makes rows of the files' texts. Without it, the main file is read like any user's. */
  rows?(main: string, ...others: (string | undefined)[]): object[];
  /** The main file makes no sense as it stands, so a user's copy of it gets `rows` too. The others may then be missing. */
  coversCopies?: boolean;
}

const ICE_SCORE =
  "https://raw.githubusercontent.com/terryyz/ice-score/4e45c6dcd0a31cf62488619ce23cecc032263d8b/data";
const CODEGEN_METRICS =
  "https://raw.githubusercontent.com/JetBrains-Research/codegen-metrics/b630570dd513b471d941de1c85257e639a7e1a65/data/to-grade";
const CODEIF =
  "https://raw.githubusercontent.com/lin-rany/codeIF/d48dd79114e6119bfa2e57043622b39100550ca2/data";
const EVALPLUS = "https://github.com/evalplus";
const HUMANEVAL_RELEASE =
  "https://raw.githubusercontent.com/evalplus/humanevalplus_release/200defce9e3429d28ca215b6dd061c0f7f31c18b";
const MBPP_RELEASE =
  "https://raw.githubusercontent.com/evalplus/mbppplus_release/dadf43da556a00f7bacd71cb154f2932757d9144";
const CODEGEEX =
  "https://raw.githubusercontent.com/THUDM/CodeGeeX/2838420b7b4492cf3d16bce5320e26e65960c9e2/codegeex/benchmark/humaneval-x";

function iceHumanEval(spelling: string, language: string, size: number, sha256: string): Dataset {
  return {
    name: `ice-humaneval-${spelling}`,
    otherNames: [`ice-humaneval-${language}`],
    files: [{ url: `${ICE_SCORE}/humaneval/humaneval_${spelling}_grade.json`, size, sha256 }],
    rows: (text) => humanEvalRows(text, language),
    coversCopies: true,
  };
}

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

function humanEvalX(spelling: string, size: number, sha256: string, ...others: string[]): Dataset {
  return {
    name: `humaneval-x-${spelling}`,
    otherNames: others.map((other) => `humaneval-x-${other}`),
    files: [{ url: `${CODEGEEX}/${spelling}/data/humaneval_${spelling}.jsonl.gz`, size, sha256 }],
  };
}

const HUMANEVAL_X = [
  humanEvalX("python", 53_055, "5752fb122efddb0e9b47c77907ae6ce9a15aac4dea14e44c46032c831e6b987a", "py"),
  humanEvalX("js", 52_009, "fe5d467f2c1a027b3f6f18d3729aca01f6458c1de2e2d1292a019c5aa9bed424", "javascript"),
  humanEvalX("java", 55_950, "276f36db2eb7aeb864f36a19a2f4e1bb2460fb6e22ff100f0b5bedabe3799967"),
  humanEvalX("cpp", 50_995, "dcf2e280a1e91bbc3c5f90edb41397e8a9ac1ccc9f5d2b70082f0b0fbfb6dbb0", "c++"),
  humanEvalX("go", 56_743, "09126ef64ac68f87296c5f3781186aedc5dec799b114d9df99d6de4a715a7830", "golang"),
];

/** Sets whose hashes have not been confirmed, so they are not downloaded. */
const UNCHECKED: [name: string, url: string][] = [
  [
    "humaneval+noextreme",
    `${EVALPLUS}/humanevalplus_release/releases/download/v0.1.10/HumanEvalPlus-NoExtreme.jsonl.gz`,
  ],
  ["mbpp+noextreme", `${EVALPLUS}/mbppplus_release/releases/download/v0.2.0/MbppPlus-NoExtreme.jsonl.gz`],
];

export const DATASETS: Dataset[] = [
  { name: "humaneval", files: [HUMANEVAL_PLUS], rows: baseRows },
  { name: "humaneval+", files: [HUMANEVAL_PLUS] },
  { name: "humaneval+mini", otherNames: ["humaneval-mini"], files: [HUMANEVAL_MINI] },
  { name: "mbpp", files: [MBPP_PLUS], rows: baseRows },
  { name: "mbpp+", files: [MBPP_PLUS] },
  {
    name: "humaneval-x",
    files: HUMANEVAL_X.flatMap(({ files }) => files) as Dataset["files"],
    rows: allRows,
  },
  ...HUMANEVAL_X,
  {
    name: "codeif",
    files: [
      {
        url: `${CODEIF}/question/final_release_1200.jsonl`,
        size: 3_149_977,
        sha256: "31cc47f86d3201a4cc1f8cc32c3606528ce4be059a017464dba7fcb8c2d25f9f",
      },
    ],
  },
  iceHumanEval(
    "python",
    "python",
    2_993_075,
    "07673af4084ffb01e7c3afcf967d07df4d027c58c38e452779a74df239e30b67",
  ),
  iceHumanEval("java", "java", 3_488_016, "794a63b7ec487b4e48213b2ed8d82645c6888c16cda6f78b492c8fa4c74fdf63"),
  iceHumanEval("cpp", "cpp", 3_423_398, "b3f25dddbc9f45d5fdcbabb28f078ff5d42d5548337eef6098411d916521adfc"),
  iceHumanEval(
    "js",
    "javascript",
    3_075_925,
    "575c6355956e3cf208adc15ccdd6bcbcdc7949380c85d6bd3c1ec8eb269cea2d",
  ),
  {
    name: "ice-conala",
    files: [
      {
        url: `${CODEGEN_METRICS}/conala/conala-all-grades.json`,
        size: 675_182,
        sha256: "e6d1f44a48469e19c3734d2a597f06d384ccdece2e36af0cd5b5c4875aef728e",
      },
      {
        url: `${CODEGEN_METRICS}/conala/conala-human-grades.json`,
        size: 437_783,
        sha256: "3a32c749752d7dde165a82d694eb2dafe9f4cdd0acbdb92083d8c2e9f38f4a64",
      },
    ],
    rows: conalaRows,
    coversCopies: true,
  },
];

/** Sets of one file on Hugging Face, which lists their hashes. */
export const HUB_DATASETS = [
  {
    name: "humaneval-v",
    repository: {
      name: "HumanEval-V/HumanEval-V-Benchmark",
      revision: "8a3465c8cdcd25f65b3e13651e21cef9406e1799",
      isDataset: true,
    },
    path: "data/test-00000-of-00001.parquet",
  },
];

export function hubDatasetNamed(wanted: string): (typeof HUB_DATASETS)[number] | undefined {
  return HUB_DATASETS.find(({ name, repository }) =>
    [name, repository.name].map(spellingOf).includes(spellingOf(wanted)),
  );
}

export function namesDataset(wanted: string): boolean {
  return Boolean(datasetNamed(wanted) ?? hubDatasetNamed(wanted));
}

export function datasetNamed(wanted: string): Dataset | undefined {
  return DATASETS.find(({ name, otherNames = [] }) =>
    [name, ...otherNames].map(spellingOf).includes(spellingOf(wanted)),
  );
}

/** Where to get a known set that is not downloaded. */
export function addressOfUnchecked(wanted: string): string | undefined {
  return UNCHECKED.find(([name]) => spellingOf(name) === spellingOf(wanted))?.[1];
}

/** "HumanEval+", "humaneval-plus" and "humanevalplus" are one name. */
function spellingOf(name: string): string {
  return name.toLowerCase().replaceAll("+", "plus").replace(/[-_]/g, "");
}

export function fileNameOf({ url }: DataFile): string {
  return url.slice(url.lastIndexOf("/") + 1);
}

/** The graded samples of ICE-Score and of its baselines' paper. */
import type { Dataset, Download } from "../dataset.js";
import { conalaRows, humanEvalRows } from "./rows.js";

const ICE_SCORE =
  "https://raw.githubusercontent.com/terryyz/ice-score/4e45c6dcd0a31cf62488619ce23cecc032263d8b/data";
const CODEGEN_METRICS =
  "https://raw.githubusercontent.com/JetBrains-Research/codegen-metrics/b630570dd513b471d941de1c85257e639a7e1a65/data/to-grade";

export const iceScore: Dataset = {
  downloads: [
    iceHumanEval(
      "python",
      "python",
      2_993_075,
      "07673af4084ffb01e7c3afcf967d07df4d027c58c38e452779a74df239e30b67",
    ),
    iceHumanEval(
      "java",
      "java",
      3_488_016,
      "794a63b7ec487b4e48213b2ed8d82645c6888c16cda6f78b492c8fa4c74fdf63",
    ),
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
  ],
};

function iceHumanEval(spelling: string, language: string, size: number, sha256: string): Download {
  return {
    name: `ice-humaneval-${spelling}`,
    otherNames: [`ice-humaneval-${language}`],
    files: [{ url: `${ICE_SCORE}/humaneval/humaneval_${spelling}_grade.json`, size, sha256 }],
    rows: (text) => humanEvalRows(text, language),
    coversCopies: true,
  };
}

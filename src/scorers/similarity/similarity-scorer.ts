import { count } from "../../base/text.js";
import { allLanguages, languageNamed } from "../../languages/list.js";
import { openReader } from "../../languages/parse.js";
import type { Encoder } from "../../models/encoder/encoder.js";
import { encoderSource } from "../../models/encoder/encoder-files.js";
import type { Sample } from "../../records/sample.js";
import { type Score, unscored } from "../../records/score.js";
import type { SampleScorer } from "../../runs/scorer.js";
import { tidy } from "../../stats/describe.js";
import { bleu } from "./bleu.js";
import { chrf } from "./chrf.js";
import { codeBertScorer } from "./codebertscore.js";
import { codeBleu } from "./codebleu.js";
import { type Comparison, comparisonOf, type Side } from "./comparison.js";
import { checkSize, LIMITS, TooLong } from "./limits.js";
import type { Measurement } from "./measurement.js";
import { meteor } from "./meteor.js";
import { SIMILARITY_METRICS, type SimilarityName } from "./names.js";
import { SIMILARITY, type SimilarityOptions } from "./options.js";
import { rougeL } from "./rouge-l.js";
import { ruby } from "./ruby.js";
import { tokensOf } from "./tokens.js";
import { type FindSynonyms, openWordNet } from "./wordnet.js";

type Measure = (comparison: Comparison) => Promise<Score>;

const tokens = ({ text }: Side): string[] => tokensOf(text);

const MEASURES: Record<Exclude<SimilarityName, "meteor" | "codebertscore">, Measure> = {
  bleu: async ({ candidate, references }) => ({ value: bleu(tokens(candidate), references.map(tokens)) }),
  chrf: (sides) => best(sides, (ours, theirs) => ({ value: chrf(ours.text, theirs.text) })),
  "rouge-l": (sides) => best(sides, (ours, theirs) => ({ value: rougeL(tokens(ours), tokens(theirs)) })),
  ruby: (sides) => best(sides, (ours, theirs) => ruby(ours, theirs, languageNamed(sides.language))),
  async codebleu(sides) {
    const language = languageNamed(sides.language);
    const read = language && (await openReader(language));
    if (read) return best(sides, (ours, theirs) => codeBleu(ours, theirs, language, read));
    const supported = allLanguages().flatMap(({ name, grammar }) => (grammar ? name : []));
    const problem = sides.language
      ? `This one is in ${sides.language}.`
      : "If this is one, name its language with --language.";
    return unscored(
      "unsupported_language",
      `codebleu reads single programs in ${supported.join(", ")}. ${problem}`,
    );
  },
};

export function similarityScorer(name: SimilarityName, options: SimilarityOptions): SampleScorer {
  const traits = {
    name,
    description: SIMILARITY_METRICS[name],
    needs: ["reference"],
    scale: { min: 0, max: 1 },
  };
  if (name === "meteor") {
    const scorer: SampleScorer<FindSynonyms> = {
      ...traits,
      setUp: ({ feedback, signal }) => openWordNet(feedback, signal),
      score: (sample, { state }) =>
        scoreSample(sample, (sides) =>
          best(sides, (ours, theirs) => ({ value: meteor(tokens(ours), tokens(theirs), state) })),
        ),
    };
    return scorer;
  }
  if (name !== "codebertscore") return { ...traits, score: (sample) => scoreSample(sample, MEASURES[name]) };

  const source = encoderSource(options.encoder ?? SIMILARITY.encoder.default);
  const scorer: SampleScorer<{ encoder: Encoder; measure: Measure }> = {
    ...traits,
    description: `${traits.description}, by ${source.id}`,
    async setUp({ feedback, signal }) {
      const { openEncoder } = await import("../../models/encoder/encoder.js");
      const encoder = await openEncoder(source, feedback, signal);
      const compare = codeBertScorer(encoder);
      return { encoder, measure: (sides) => best(sides, (ours, theirs) => compare(ours.text, theirs.text)) };
    },
    score: (sample, { state }) => scoreSample(sample, state.measure),
    tearDown: async (state) => state?.encoder.close(),
  };
  return scorer;
}

async function scoreSample(sample: Sample, measure: Measure): Promise<Score> {
  try {
    for (const text of [sample.code, ...(sample.reference ?? [])])
      checkSize(text.length, LIMITS.characters, "characters");
    const comparison = comparisonOf(sample);
    const references = comparison.references.filter(({ text }) => text.trim() !== "");
    if (references.length === 0)
      return unscored("missing_field", "The reference holds nothing but the starter code.");
    if (comparison.candidate.text.trim() === "")
      return { value: 0, reason: "The sample has no code of its own." };
    const score = await measure({ ...comparison, references });
    if (score.value === null) return score;
    const against = `Compared with ${count(references.length, "reference")}`;
    const reason = comparison.candidate.prompt ? `${against}, after the starter code.` : `${against}.`;
    return { value: tidy(score.value), reason, details: score.details };
  } catch (error) {
    if (error instanceof TooLong) return unscored("too_long", error.message);
    throw error;
  }
}

async function best(
  { candidate, references }: Comparison,
  compare: (candidate: Side, reference: Side) => Measurement | Promise<Measurement>,
): Promise<Measurement> {
  const measurements: Measurement[] = [];
  for (const reference of references) measurements.push(await compare(candidate, reference));
  return measurements.reduce((leader, other) => (other.value > leader.value ? other : leader));
}

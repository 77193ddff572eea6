/** Apart from the metrics themselves, so that naming them loads nothing. */
export const SIMILARITY_METRICS = {
  bleu: "Token n-grams shared with the references (BLEU)",
  chrf: "Character n-grams shared with the nearest reference (chrF)",
  "rouge-l": "The longest run of tokens, gaps allowed, shared with the nearest reference (ROUGE-L)",
  meteor: "Tokens, stems and synonyms aligned with the nearest reference (METEOR)",
  ruby: "How few edits of the syntax tree, or else of the tokens, give the nearest reference (RUBY)",
  codebleu: "N-grams, keywords, subtrees and data flow shared with the nearest reference (CodeBLEU)",
  codebertscore: "Token embeddings matched with the nearest reference's (CodeBERTScore F1)",
};

export type SimilarityName = keyof typeof SIMILARITY_METRICS;

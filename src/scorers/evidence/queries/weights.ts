/** Log odds for each unit of a feature. */
export const QUERY_WEIGHTS = {
  // From `bench/spider.js fit`.
  intercept: 1.07,
  given: 2.8,
  tame: 1.5,
  support: 0.82,
  // Set by hand, since Spider has no examples, few such mistakes, and here no task whose right answer is empty.
  nothing: -1.5,
  example: 2,
  pitfalls: -1.5,
};

/**
 * The features of evidence in words. Those that measure one thing make one sign, which results know by the first one's name.
 * Stored runs have those names, so keep them.
 */

/** The sign for features that have no words. */
export const OTHER_SIGNS = "other";
/** Signs are stored rounded, so their sum may miss the probability by this much. */
export const SUM_ERROR = 2e-4;

/** What to say where the features raise the score, and where they lower it. One text serves for both. */
type Topic = [features: [string, ...string[]], raises: string, lowers?: string];

export interface Wording {
  /** That of the sign from which the others start. */
  name: string;
  /** What all samples have that are weighed this way. */
  start: string;
  /** The features that say what kind of task it is, and nothing of the sample. */
  ofTask?: string[];
  topics: Topic[];
}

const OF_PROGRAMS: Topic[] = [
  [["examples"], "It meets examples of the statement."],
  [["noExamples"], "No example of the statement confirms it."],
  [["distrusted"], "It differs from an example that may be wrong, or may allow other results."],
  [["missed"], "It misses an example that another sample meets."],
  [["missedByAll"], "It departs from what the statement shows, though that may be no fault."],
  [["crashesOnGiven"], "It fails on a call that the statement shows."],
  [["breaksPromise", "breaksDemand"], "It goes against a demand of the statement."],
  [["neverRaises"], "It never raises the exception that the statement speaks of."],
  [["unworded"], "Its results lack a text that the statement quotes."],
  [
    ["meeting", "contestMeeting"],
    "Most other samples meet the examples too, so the task looks easy.",
    "Most other samples miss an example, so the task looks hard.",
  ],
  [["allies", "contestAllies", "starterAllies"], "Other samples behave just as it does."],
  [["prevails"], "Wherever the samples differ, it is with the majority."],
  [["kinship"], "On new inputs, even samples that miss an example side with it."],
  [
    [
      "support",
      "contestSupport",
      "contestOutvoted",
      "outvoted",
      "starterOutvoted",
      "lost",
      "behind",
      "offCentre",
      "tied",
      "lonely",
      "starterLonely",
    ],
    "It differs from other samples, which in such an exercise is no bad sign.",
    "It differs from other samples on new inputs.",
  ],
  [["accepts"], "It takes an input that other samples refuse."],
  [["variety"], "Its results vary with its inputs."],
  [["constant"], "It gives the same result for every new input."],
  [["monotony"], "It tells fewer inputs apart than another sample does."],
  [["failures", "crashes", "crashesAtAll", "crashesAlone"], "It fails on some new inputs."],
  [["strange", "mistyped"], "Some of its results have an unexpected type."],
  [["oddities"], "It gives an odd result, such as NaN."],
  [["mutates"], "It changes its arguments."],
  [["silent"], "It returns, prints and changes nothing."],
  [["undefinedNames"], "It uses a name that it does not define."],
  [["unusedImports"], "It leaves imports of the starter code unused."],
  [["hollow"], "It is a stub, hard-codes the examples or ignores its arguments."],
  [["accepted"], "The task's checker accepts its results."],
  [["rejected"], "The task's checker rejects one of its results."],
  [["tooLarge"], "It runs out of time, depth or memory on a large input."],
  [["crashesOnLarge"], "It crashes on a large input."],
  [["differsOnLarge"], "It differs from other samples on a large input."],
  [["finishesLarge"], "It copes with large inputs."],
  [["rivalsTooLarge"], "Other samples run out of time, depth or memory where it does not."],
];

export const OF_CALLS: Wording = {
  name: "calls",
  start: "It loads, and misses no example that is trusted.",
  ofTask: ["contest"],
  topics: OF_PROGRAMS,
};

export const OF_MISSES: Wording = {
  name: "misses",
  start: "It misses an example of the statement.",
  ofTask: ["missed"],
  topics: [
    [["failures"], "It fails there, and gives no result."],
    [["company"], "Other samples miss it in the same way, so the example may be wrong."],
  ],
};

export const OF_SCENARIOS: Wording = {
  name: "scenarios",
  start: "It loads.",
  ofTask: ["parts", "starter"],
  topics: OF_PROGRAMS,
};

export const OF_QUERIES: Wording = {
  name: "query",
  start: "The query runs.",
  topics: [
    [["example"], "It meets the statement's example.", "It misses the statement's example."],
    [["given"], "Its result is the most common one.", "Another result is more common than its own."],
    [
      ["tame"],
      "On databases made from the schema, it is mostly with the majority.",
      "On databases made from the schema, it is mostly outvoted.",
    ],
    [["support"], "Some other samples give other results."],
    [["nothing"], "It gives no rows, or only NULL."],
    [["pitfalls"], "It has a common pitfall."],
  ],
};

export const OF_PATCHES: Wording = {
  name: "patch",
  start: "The patch applies and loads.",
  topics: [
    [["broke"], "It breaks tests that passed before."],
    [["weakened"], "It deletes, skips or weakens tests."],
    [["mistyped"], "It has a new type error."],
    [["undefinedNames"], "It uses a name that nothing defines."],
    [["fixed"], "It fixes tests that failed before."],
    [["proving"], "It brings tests that the base fails and it passes."],
    [["failsOwn"], "It fails tests of its own."],
    [
      ["rivalTests"],
      "It passes most new tests of other patches.",
      "It fails most new tests of other patches.",
    ],
    [["met"], "The request's code now does what the request asks."],
    [["moves"], "It changes what the request's code does."],
    [["inert"], "The request's code does the same as before, while other patches change that."],
    [["unmet", "surelyUnmet"], "The request's code does not do all that the request asks."],
    [["spoiled"], "Some of the request's code worked before, and no longer does."],
    [["allies"], "It behaves as the other patches mostly do.", "It behaves unlike most other patches."],
    [
      ["samePlaces"],
      "It changes the same places as other patches.",
      "The other patches change other places.",
    ],
    [["sameCode"], "Its code is like that of other patches.", "Its code is unlike that of other patches."],
  ],
};

export const WORDINGS: Wording[] = [OF_CALLS, OF_MISSES, OF_SCENARIOS, OF_QUERIES, OF_PATCHES];

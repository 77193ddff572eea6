/** Reads an `evidence` job as the first release put it on the queue. */
import { CONVENTIONS_BY_NAME } from "../../datasets/list.js";
import type { Expectations } from "./expectations.js";
import type { SampleProgram } from "./program-of.js";

type FirstExpectations = Omit<Expectations, "policy" | "notation"> & {
  likeness: { isLoose: boolean; isUnordered: boolean };
  notation: string;
};

/** A job in today's format comes back as it is. */
export function upgraded<Batch extends { expectations: Expectations }>(
  program: SampleProgram,
  batch: Batch,
): [SampleProgram, Batch] {
  const name: unknown = program.conventions;
  if (typeof name !== "string") return [program, batch];
  const { likeness, notation, ...rest } = batch.expectations as unknown as FirstExpectations;
  const expectations: Expectations = {
    ...rest,
    policy: { ...likeness, booleansAreNumbers: !likeness.isLoose },
    notation: notation === "json" ? "json" : "literal",
  };
  return [
    { ...program, conventions: CONVENTIONS_BY_NAME[name] ?? {} },
    { ...batch, expectations },
  ];
}

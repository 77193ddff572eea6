/**
 * The V8 of Node.js 20 optimises a function after little use. Over a few thousand samples, that compiling takes as much
 * CPU time as the functions do, and takes it from the samples. Later versions have other flags, and are left alone.
 */
import { setFlagsFromString } from "node:v8";

/** In bytes of bytecode that a function has run. */
const USUAL_BUDGET = 66 * 1024;
const CALM_BUDGET = 24 * USUAL_BUDGET;

let users = 0;

/** Until the function that it gives is called. Code that loads meanwhile cannot come from a compile cache. */
export function calmCompiler(): () => void {
  if (!process.versions.v8.startsWith("11.3.")) return () => {};
  if (users++ === 0) setFlagsFromString(`--interrupt-budget=${CALM_BUDGET}`);
  return () => {
    if (--users === 0) setFlagsFromString(`--interrupt-budget=${USUAL_BUDGET}`);
  };
}

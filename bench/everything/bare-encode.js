// The least that a metric with an encoder can do: give it each distinct text of the rows once.
// It prints the CPU time of that alone, once the model has loaded.
import { openEncoder } from "../../build/models/encoder/encoder.js";
import { encoderSource } from "../../build/models/encoder/encoder-files.js";
import { readLines } from "../support.js";

const [file, name] = process.argv.slice(2);
const encoder = await openEncoder(encoderSource(name), console, new AbortController().signal);
const loaded = process.cpuUsage();
for (const text of new Set(readLines(file).flatMap(({ code, reference }) => [code, reference])))
  await encoder.embed(encoder.tokenise(text));
console.log(JSON.stringify(process.cpuUsage(loaded)));

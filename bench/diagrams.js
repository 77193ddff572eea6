// Takes this project's own diagram tasks through V2T2C, the tests and `description`, with a real vision model.
// It shows that the images arrive and that every stage runs; a model this small is not expected to solve any.
// Usage: TRANSFORMERS=/path/to/bin/transformers node bench/diagrams.js [OUT]
// To install that: micromamba create -p vlm -c conda-forge python=3.12 pip pytorch-cpu torchvision
//                  vlm/bin/pip install "transformers[serving]" pillow num2words requests
import { spawn } from "node:child_process";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { generate, score } from "../dist/index.js";
import { scratch, target } from "./support.js";

const MODEL = "HuggingFaceTB/SmolVLM-256M-Instruct";
const PORT = process.env.PORT ?? "8765";
const example = (name) => fileURLToPath(new URL(`../examples/diagrams/${name}`, import.meta.url));
const out = process.argv[2] ?? scratch;
const cacheDir = join(out, "cache");

async function serve() {
  const flags = ["--host", "127.0.0.1", "--port", PORT, "--device", "cpu", "--dtype", "float32"];
  const server = spawn(process.env.TRANSFORMERS ?? "transformers", ["serve", MODEL, ...flags], {
    env: { ...process.env, OMP_NUM_THREADS: "1" },
    stdio: ["ignore", 2, 2],
  });
  process.on("exit", () => server.kill());
  const origin = `http://127.0.0.1:${PORT}`;
  while (!(await fetch(`${origin}/health`).catch(() => {}))?.ok) {
    if (server.exitCode !== null) throw new Error("transformers serve ended before it was ready.");
    await sleep(1000);
  }
  return { server, baseUrl: `${origin}/v1` };
}

const { server, baseUrl } = await serve();
const served = { model: `compatible:${MODEL}`, baseUrl, cacheDir, concurrency: 1, onWarning: console.warn };

// The words are the same for each, so only the picture can change the reply.
const PICTURES = ["sunlight.png", "machine.png", "ring.png"];
const sights = [{ id: "no image" }, ...PICTURES.map((name) => ({ id: name, images: [example(name)] }))];
const seen = await generate(sights, {
  ...served,
  template: "Describe the image in one sentence.",
  maxTokens: 24,
});
for (const { task_id, usage, code } of seen.results)
  console.log(`${task_id}: ${usage.input} prompt tokens: ${JSON.stringify(code)}`);

const samples = join(out, "generated");
const made = await generate(example("tasks.jsonl"), {
  ...served,
  pipeline: "V2T2C",
  maxTokens: 64,
  out: samples,
});
server.kill();
for (const { task_id, diagram_description } of made.results)
  console.log(`${task_id}: ${JSON.stringify(diagram_description)}`);
const { calls, cached, input_tokens, output_tokens } = made.summary.usage;
console.log({ samples: made.summary.models, replies: calls + cached, input_tokens, output_tokens });

const { summary } = await score(samples, {
  metrics: "tests,description",
  judge: "local:tiny",
  cacheDir,
  out: join(out, "scored"),
});
const { tests, description } = summary.metrics;
console.log(
  JSON.stringify(
    {
      outcomes: tests.outcomes,
      rated: description.n,
      causes: description.causes,
      separation: description.separation,
    },
    null,
    1,
  ),
);

const [blind, ...sighted] = seen.results;
target(
  "an image adds prompt tokens",
  sighted.every(({ usage }) => usage.input > blind.usage.input),
);
target(
  "each picture gets its own description",
  new Set(seen.results.map(({ code }) => code)).size === sights.length,
);
target(
  "every task is described, coded, tested and rated",
  [made.summary.samples, tests.n, description.n].every((n) => n === made.summary.tasks),
);

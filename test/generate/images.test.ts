import { readFileSync, truncateSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { RowProblem } from "../../src/base/errors.js";
import { generate, score } from "../../src/index.js";
import { loadImages } from "../../src/records/images.js";
import { file, jsonl, ROOT, scratch } from "../support/files.js";
import { failure, stub, three } from "../support/stub.js";

const picture = (name) => readFileSync(join(ROOT, `examples/diagrams/${name}.png`));
const data = picture("wall").toString("base64");
const url = `data:image/png;base64,${data}`;
const TASKS = [{ problem: "Count.", images: [url] }];

async function served(model, script = three, about = {}) {
  const server = await stub(script, about);
  const baseUrl = /^(ollama|google|anthropic)/.test(model) ? server.origin : server.url;
  return { calls: server.calls, options: { model, baseUrl, retries: 0 } };
}

const inChat = { messages: [{ content: [{ type: "image_url", image_url: { url } }, { type: "text" }] }] };
test.each([
  ["openai:gpt-4o", { ...inChat, top_p: 0.9, stop: ["END"] }, ["--top-k is not sent"]],
  ["compatible:m", { ...inChat, top_p: 0.9, top_k: 7, stop: ["END"] }, []],
  ["openrouter:a/m", { ...inChat, top_p: 0.9, top_k: 7 }, []],
  [
    "ollama:llava",
    {
      messages: [{ content: expect.stringContaining("Count."), images: [data] }],
      options: { top_p: 0.9, top_k: 7, stop: ["END"] },
    },
    [],
  ],
  [
    "anthropic:claude-haiku-4-5",
    {
      messages: [
        {
          content: [
            { type: "image", source: { type: "base64", media_type: "image/png", data } },
            { type: "text" },
          ],
        },
      ],
      top_k: 7,
      stop_sequences: ["END"],
    },
    ["topP"],
  ],
  [
    "google:gemini-2.5-flash",
    {
      contents: [{ parts: [{ inlineData: { mimeType: "image/png", data } }, {}] }],
      generationConfig: { topP: 0.9, topK: 7, stopSequences: ["END"] },
    },
    [],
  ],
])("%s gets images and sampling settings in its own format", async (model, body, warnings) => {
  const { calls, options } = await served(model);
  // The content decides the type.
  const tasks = [{ problem: "Count.", images: `data:image/jpeg;base64,${data}` }];
  const { summary } = await generate(tasks, {
    ...options,
    temperature: 0.5,
    topP: 0.9,
    topK: 7,
    stop: ["END"],
  });
  expect(calls.map((call) => call.body)).toMatchObject([body]);
  expect(summary.warnings).toEqual(warnings.map((text) => expect.stringContaining(text)));
});

test("an image is found beside its file, is cached by content, and counts in an estimate", async () => {
  const { calls, options } = await served("compatible:m");
  const folder = scratch();
  const tasks = file("sub/tasks.csv", "task_id,problem,images\nt,Count.,pictures/a.png\n", folder);
  file("sub/pictures/a.png", picture("wall"), folder);
  const tokens = async (source) =>
    (await generate(source, { ...options, dryRun: true })).summary.usage.input_tokens;
  expect(await tokens(tasks)).toBeGreaterThan((await tokens([{ problem: "Count." }])) + 250);
  await generate(tasks, options);
  await generate(TASKS, options);
  expect(calls.length).toBe(1);
  file("sub/pictures/a.png", picture("ring"), folder);
  await generate(tasks, options);
  expect(calls.length).toBe(2);
});

test.each([
  ["notes.png", "is not a PNG, JPEG, WebP or GIF"],
  ["data:image/png;base64,aGVsbG8=", "image 1 is not a PNG"],
  ["gone.png", "there is no such file"],
  [".", "is not a plain file"],
  ["huge.png", "larger than the limit of 20 MiB"],
  ["file:///notes.png", "is an address, which is not fetched"],
  [Array(21).fill("huge.png"), "the limit is 20"],
])("%s is refused before any call", async (images, message) => {
  const { calls, options } = await served("compatible:m");
  const folder = scratch();
  file("notes.png", "KEY=private", folder);
  truncateSync(file("huge.png", picture("wall"), folder), 21 * 2 ** 20);
  const tasks = file("t.jsonl", jsonl([...TASKS, { problem: "Look.", images }]), folder);
  await expect(generate(tasks, options)).rejects.toThrow(new RegExp(`t.jsonl, line 2: .*${message}`));
  expect(calls).toEqual([]);
});

test("damaged images are read or refused, and never crash the reader", () => {
  const heads = fc.constantFrom(
    "89504e470d0a1a0a0000000d49484452",
    "ffd8ff",
    "474946383961",
    "524946460000000057454250565038",
    "0000001c6674797061766966",
  );
  fc.assert(
    fc.property(heads, fc.uint8Array({ maxLength: 40 }), (head, rest) => {
      const bytes = Buffer.concat([Buffer.from(head, "hex"), rest]);
      try {
        expect(loadImages([`data:;base64,${bytes.toString("base64")}`])[0].width).toBeGreaterThan(0);
      } catch (error) {
        expect(error).toBeInstanceOf(RowProblem);
      }
    }),
  );
});

describe("a model that cannot see", () => {
  const listed = (model) => ({ "/v1/models": { data: [model] } });
  test.each([
    ["openai:gpt-3.5-turbo", {}],
    ["compatible:Qwen/Qwen2.5-Coder-7B-Instruct", {}],
    ["ollama:m", { "/api/show": { capabilities: ["completion"] } }],
    ["openrouter:a/m:nitro", listed({ id: "a/m", architecture: { input_modalities: ["text"] } })],
    [
      "compatible:m",
      { ...listed({ id: "x", owned_by: "llamacpp" }), "/props": { modalities: { vision: false } } },
    ],
  ])("%s is refused before any call, unless the user knows better", async (model, about) => {
    const { calls, options } = await served(model, three, about);
    await expect(generate(TASKS, options)).rejects.toThrow(/cannot see images.*--vision/);
    expect(calls).toEqual([]);
    expect((await generate(TASKS, { ...options, vision: true })).results).toHaveLength(1);
  });

  test("an embedded model is refused before it is downloaded", async () => {
    await expect(generate(TASKS, { model: "local:large", vision: true })).rejects.toThrow(
      "embedded models read only text",
    );
  });

  test("the server's word wins over the name", async () => {
    const { options } = await served("ollama:codellama", three, {
      "/api/show": { capabilities: ["vision"] },
    });
    expect((await generate(TASKS, options)).results).toHaveLength(1);
  });

  test.each([
    [400, "Invalid content type. image_url is only supported by certain models."],
    [400, "Qwen/Qwen2.5-7B is not a multimodal model"],
    [400, "Failed to deserialize the JSON body: messages[0]: unknown variant `image_url`, expected `text`"],
    [400, "messages[0].content must be a string"],
    [400, "This model does not accept images."],
    [404, "No endpoints found that support image input"],
    [500, "this model is missing data required for image input"],
  ])("the run stops at the first refusal: %i %s", async (status, message) => {
    const { calls, options } = await served("compatible:m", () => failure(status, message));
    await expect(generate(TASKS, { ...options, n: 20, retries: 4 })).rejects.toThrow("it cannot see images");
    expect(calls.length).toBe(1);
  });

  test("one image that is refused costs only its own task", async () => {
    const { options } = await served("compatible:m", ({ index }) =>
      index === 0 ? failure(400, "You uploaded an unsupported image.") : "x",
    );
    const { summary } = await generate([...TASKS, { ...TASKS[0], problem: "Add." }], options);
    expect([summary.samples, summary.missing.length]).toEqual([1, 1]);
  });
});

test("a rubric shows the judge images only if it asks for them", async () => {
  const { calls, options } = await stub();
  const rows = [{ ...TASKS[0], code: "x = 1" }];
  const metrics = file("look.yaml", "criteria: Does it fit the picture?\nscale: [0, 4]\nneeds: [images]");
  await score(rows, options);
  await score(rows, { ...options, metrics });
  expect(JSON.stringify(calls[0].body)).not.toContain(data);
  expect(calls[1].body.messages[1].content).toMatchObject([
    { image_url: { url } },
    { text: expect.not.stringContaining(data) },
  ]);
  await expect(score(rows, { metrics, judge: "local:large" })).rejects.toThrow("cannot see images");
  await expect(score([{ ...rows[0], images: "gone.png" }], { ...options, metrics })).rejects.toThrow(
    /row 1: .*no such file/,
  );
});

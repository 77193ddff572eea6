// Each attempt aims at a file or a listener that the test itself made.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { chownSync, cpSync, readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { openCheckout } from "../../src/patches/checkout.js";
import { openQueue } from "../../src/queue/coordinator/open-queue.js";
import { file, lacks, ROOT, scratch } from "../support/files.js";
import { lacksRedis, openWorker, startRedis } from "../support/queue.js";
import { commitAll, folderWith } from "../support/repositories.js";
import { isolationWorks, viewOf } from "../support/views.js";

const ISOLATIONS = [];
for (const name of ["bubblewrap", "landlock", "landlock-only"])
  ISOLATIONS.push([name, await isolationWorks(name)]);

const FILES = {
  "a.txt": "a\n",
  "lib/b.txt": "b\n",
  "lib/c.txt": "c\n",
  "old/deep/d.txt": "d\n",
  swap: "s\n",
};
const LIST = "find . ! -type d | sort | xargs echo";
const RANDOM = "head -c 8 /dev/urandom | od -x";
const NOBODY = 65_534;

describe.each(ISOLATIONS)("under %s", (name, isThere) => {
  const check = test.skipIf(lacks(`the sandbox ${name}`, isThere));
  beforeEach(() => void vi.stubEnv("ASSIZE_SANDBOX", name));

  check("a view is the base with its changes, and nothing of it lasts", async () => {
    const checkout = folderWith(FILES);
    const run = await viewOf(checkout, { concurrency: 1 });
    const changes = {
      "a.txt": "new\n",
      "old/deep/d.txt": null,
      swap: null,
      "swap/e.txt": "",
      "lib/b.txt": null,
      "lib/c.txt": null,
      lib: { content: Buffer.from("#!/bin/sh\necho ran >&2"), isExecutable: true },
    };
    const line = `${LIST}; ls -d */; cat a.txt; ./lib; pwd; mkdir out; pwd > out/r; rm -r swap; mkdir swap; ls swap; exit 3`;
    const ran = await run(line, changes, { files: { "given/f": "" }, keep: ["out", "missing"] });
    const root = "/assize-scratch/repository\n";
    expect(ran).toMatchObject({
      text: `./a.txt ./given/f ./lib ./swap/e.txt\ngiven/\nswap/\nnew\nran\n${root}`,
      kept: { "out/r": root },
      exitCode: 3,
      failure: undefined,
    });
    await run("echo spoilt >> lib/b.txt; touch ~/left; rm a.txt; chmod 0 lib");
    const after = await run(`${LIST}; cat lib/b.txt; test ! -e ~/left`);
    expect(after).toMatchObject({ text: `./${Object.keys(FILES).join(" ./")}\nb\n`, exitCode: 0 });
    expect(readdirSync(checkout).sort()).toEqual(["a.txt", "lib", "old", "swap"]);
  });

  check(
    "neither a patch nor its command reaches the user's files, the snapshot or the machine's loopback",
    async () => {
      const outside = folderWith({ secret: "hidden" });
      const checkout = folderWith({ ...FILES, "tasks.jsonl": "hidden" });
      const base = await openCheckout({ checkout });
      const server = createServer((socket) => socket.end("hidden")).listen(0, "127.0.0.1");
      onTestFinished(() => void server.close());
      await once(server, "listening");
      const run = await viewOf(checkout, { inputs: [join(checkout, "tasks.jsonl")] });
      const changes = {
        way: { link: outside },
        "way/planted": "",
        lib: { link: outside },
        "lib/secret": null,
        report: { link: join(outside, "secret") },
      };
      const line = [
        `cat lib/secret report tasks.jsonl ${checkout}/tasks.jsonl ${base.folder}/tasks.jsonl`,
        `for each in ${outside}/secret ${checkout}/a.txt ${base.folder}/a.txt; do echo x > $each; chmod 0 $each; done`,
        `cat < /dev/tcp/127.0.0.1/${server.address().port}`,
        "grep CapEff /proc/self/status",
      ].join("; ");
      const { text, kept } = await run(line, changes, { keep: ["report", "lib", "lib/secret"] });
      expect([text, kept]).toEqual([expect.not.stringMatching(/hidden|CapEff:\s*0*[1-9a-f]/), {}]);
      expect(readdirSync(outside)).toEqual(["secret"]);
      const contents = [join(outside, "secret"), join(checkout, "a.txt"), join(base.folder, "a.txt")].map(
        (path) => readFileSync(path, "utf8"),
      );
      expect(contents).toEqual(["hidden", "a\n", "a\n"]);
    },
  );

  check("a suite may make more files, and open more, than a sample may, but not any number", async () => {
    const run = await viewOf(folderWith(FILES));
    const opens = `python3 -c "import time; held = [open(str(n), 'w') for n in range(600)]; time.sleep(0.25)"`;
    expect(await run(opens)).toMatchObject({ exitCode: 0, text: "" });
    expect((await run("while :; do :; done", {}, { seconds: 0.2 })).failure.kind).toBe("timeout");
    if (name !== "bubblewrap") return;
    const fills = `python3 -c "import os, time; [os.mkdir(os.path.expanduser(f'~/{n}')) for n in range(101000)]; time.sleep(9)"`;
    expect((await run(fills)).failure.text).toMatch(/wrote more to files/);
  });

  if (name !== "landlock-only")
    check("tests may serve themselves", async () => {
      const run = await viewOf(folderWith(FILES));
      const script = `import socket as s; l = s.create_server(("localhost", 0)); s.create_connection(l.getsockname()).send(b"hi"); print(l.accept()[0].recv(2))`;
      expect((await run(`python3 -c '${script}'`)).text).toBe("b'hi'\n");
    });
});

test("a user who is not root has views too", async () => {
  const folder = folderWith({ "checkout/a.txt": "a\n", "checkout/lib/b.txt": "" });
  for (const part of ["build", "harness", "package.json"])
    cpSync(join(ROOT, part), join(folder, "assize", part), { recursive: true });
  // Hard links, since that user may not be able to enter the project.
  const copy = 'cp -alH "$0" "$1" 2>/dev/null || cp -aH "$0/." "$1"';
  execFileSync("sh", ["-c", copy, join(ROOT, "node_modules"), join(folder, "assize/node_modules")]);
  const script = `
      import { openExecutor } from "./assize/build/execution/executor.js";
      import { openWorkspace } from "./assize/build/scorers/patches/open-workspace.js";
      const executor = openExecutor({}, { feedback: console, abandoned: new AbortController().signal, inputs: [] });
      const workspace = await openWorkspace(executor, { checkout: process.cwd() + "/checkout" });
      const line = "echo b >> a.txt; cat a.txt; rm -r lib; mkdir lib; ls lib";
      console.log((await workspace.run(new Map(), { line }, { seconds: 9 })).text);
      await executor.close();`;
  const account = process.getuid() === 0 && { uid: NOBODY, gid: NOBODY };
  if (account) chownSync(folder, NOBODY, NOBODY);
  for (const [name] of ISOLATIONS.filter(([, isThere]) => isThere)) {
    const env = { PATH: "/usr/bin:/bin", HOME: folder, ASSIZE_SANDBOX: name };
    const printed = execFileSync(process.execPath, [file("main.mjs", script, folder)], {
      cwd: folder,
      env,
      ...account,
    });
    expect(printed.toString()).toBe("a\nb\n\n");
  }
});

test("a path that leaves the tree is the patch's fault, and nothing runs", async () => {
  const run = await viewOf(folderWith(FILES));
  for (const path of ["../x", "/x", "lib/../../x", ".git/config", "a//b", "x".repeat(300)])
    expect(await run("echo ran", { [path]: "" })).toMatchObject({
      text: "",
      failure: { kind: "error", stage: "build" },
    });
});

test("runs are cached by the base, the changes and the attempt", async () => {
  const checkout = folderWith(FILES);
  const first = (await (await viewOf(checkout))(`${RANDOM}; exit 1`)).text;
  const run = await viewOf(checkout);
  expect((await run(`${RANDOM}; exit 1`)).text).toBe(first);
  expect((await run(`${RANDOM}; exit 1`, {}, { attempt: 2 })).text).not.toBe(first);
  expect((await run(`${RANDOM}; exit 1`, { "a.txt": "" })).text).not.toBe(first);
  file("a.txt", "edited", checkout);
  expect((await (await viewOf(checkout))(`${RANDOM}; exit 1`)).text).not.toBe(first);
});

test("a bad environment is refused when the workspace opens", async () => {
  const checkout = folderWith(FILES);
  await expect(viewOf(checkout, { environment: join(checkout, "gone") })).rejects.toThrow(
    /gone does not exist/,
  );
  await expect(viewOf(checkout, { environment: folderWith({ "pyvenv.cfg": "" }) })).rejects.toThrow(
    /has no bin\/python/,
  );
});

describe.skipIf(lacksRedis())("through the queue", () => {
  async function queueOf(...workers) {
    const { url } = await startRedis();
    const opened = await Promise.all(workers.map((options) => openWorker(url, options)));
    const queue = await openQueue(url, { notify() {} });
    onTestFinished(queue.close);
    return { queue, opened };
  }

  test("only a worker that has the checkout takes its jobs, and shows none of the run's input", async () => {
    const clones = scratch();
    const checkout = folderWith({ ...FILES, "tasks.jsonl": "" }, join(clones, "one"));
    const commit = commitAll(checkout);
    const { queue, opened } = await queueOf({}, { checkout: clones });
    const run = await viewOf(checkout, { queue, commit, inputs: [join(checkout, "tasks.jsonl")] });
    const changes = { "a.txt": { content: Buffer.from([255, 0]) }, swap: null, to: { link: "a.txt" } };
    const ran = await run("ls; od -An -tx1 to; echo r > report", changes, { keep: ["report"] });
    expect(ran).toMatchObject({
      text: "a.txt\nlib\nold\nto\n ff 00\n",
      kept: { report: "r\n" },
      exitCode: 0,
    });
    expect(opened.map((worker) => worker.answered())).toEqual([0, 2]);
  });

  test("a run cannot name a worker's other folders", async () => {
    const [checkout, other] = [folderWith(FILES), folderWith({ "node_modules/x": "" })];
    const { queue } = await queueOf({ checkout });
    await expect(viewOf(other, { queue })).rejects.toThrow(`assize worker --checkout ${other}`);
    await expect(viewOf(checkout, { queue, environment: other })).rejects.toThrow(
      `assize worker --environment ${other}`,
    );
  });
});

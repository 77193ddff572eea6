// Runs test code beside the sample, in a scope of its own: bare assertions, and tests for node:test or Mocha.
const { format } = require("node:util");
const { runInThisContext } = require("node:vm");
const nodeAssert = require("./assert.cjs");
const { failure } = require("./errors.cjs");
const { fromFramework } = require("./frameworks/report.cjs");
const { createHooks } = require("./hooks.cjs");
const { createLedger } = require("./ledger.cjs");
const { createScope, requireFor } = require("./scope.cjs");
const { refuse, unsupported } = require("./unsupported.cjs");
const { Misfit } = require("./wire.cjs");

/** What is being awaited rejects through this, when an error reaches no caller or nothing is left to wait for. */
let interrupt;

const neverSettles = () => new Misfit("A test waits for a promise that never settles");

function unlessBroken(promise) {
  return new Promise((resolve, reject) => {
    interrupt = (error, isIdle) => reject(isIdle ? neverSettles() : error);
    Promise.resolve(promise).then(resolve, reject);
  });
}

function whenIdle() {
  return new Promise((resolve, reject) => {
    interrupt = (error, isIdle) => (isIdle ? resolve() : reject(error));
  });
}

/** A copy of Node's `assert` that goes through the ledger. */
function counted(original, ledger) {
  const through =
    (action) =>
    (...args) =>
      ledger.asserting(() => action(...args));
  // Node would quote the source of the call, which is the line above.
  const ok = through((value, message) => original.ok(value, message ?? "the value is falsy"));
  const members = Object.entries(original).map(([name, member]) => [
    name,
    /^[a-z]/.test(name) ? through(member) : member,
  ]);
  return Object.assign(ok, Object.fromEntries(members), { ok });
}

/** The same object, with some members that only the tests see. */
function overlaid(shared, own) {
  const holderOf = (key) => (Object.hasOwn(own, key) ? own : shared);
  return new Proxy(shared, {
    get: (_, key) => holderOf(key)[key],
    set: (_, key, value) => Reflect.set(holderOf(key), key, value),
  });
}

/** `import()` in test code gives what `require` does there. */
async function importThrough(requireForTests, name) {
  try {
    const module = requireForTests(name);
    return module.__esModule ? module : { ...module, default: module };
  } catch (error) {
    if (error.code !== "ERR_REQUIRE_ESM") throw error;
    return unsupported(`${name}, a package that only has ES modules`);
  }
}

/** This comes before the sample loads, so it cannot change what the tests are given. It gives what runs them. */
function prepareTests(tests) {
  const ledger = createLedger(tests, () => scope.tidyForHarness());
  const framework = tests.framework && require(`./frameworks/${tests.framework}.cjs`).open(tests, ledger);
  const assert = counted(nodeAssert, ledger);
  assert.strict = counted(nodeAssert.strict, ledger);
  assert.strict.strict = assert.strict;
  const given = { ...framework?.names, assert };
  if (tests.expectFolder) given.expect = fromFramework({ folder: tests.expectFolder })("expect").expect;
  const scope = createScope(tests);
  const hooks = createHooks(tests, ledger, scope.tidyForTests);
  const consoleAssert = (condition, ...message) =>
    condition ? ledger.passed() : ledger.failed(failure(format(...message)));

  async function runBare(started) {
    process.on("uncaughtException", (error) => interrupt(error));
    await unlessBroken(started);
    // Timers and callbacks may hold more assertions.
    await whenIdle();
    if (hooks.unsettled > 0) throw neverSettles();
  }

  /** Calls `end` if the test code comes to its end. */
  return async function runTests(sample, target, end) {
    let isOver = !framework;
    const finish = (status) => {
      if (status) ledger.failed(failure(`the test code exited with status ${status}`));
      else if (!isOver) refuse("they exit before their framework has come to its end.");
      ledger.close();
      end();
    };
    // In test code, an exit is the verdict, and not an early end.
    const own = { exitCode: undefined, exit: (status = own.exitCode) => finish(status) };
    // The sample's own handlers would swallow the tests' errors.
    for (const event of ["unhandledRejection", "uncaughtException"]) process.removeAllListeners(event);
    if (tests.framework !== "node") process.on("beforeExit", () => setImmediate(interrupt, undefined, true));
    try {
      const module = { exports: {} };
      const requireForTests = requireFor(sample, target, scope.modules, given);
      const names = scope.enter(sample, tests.entryPoint, target, given, {
        console: overlaid(console, { assert: consoleAssert }),
        process: overlaid(process, own),
        require: Object.assign(requireForTests, sample.require, { main: module }),
        module,
        exports: module.exports,
        assize$meta: sample.meta,
        assize$: Object.assign(hooks, { target, import: (name) => importThrough(requireForTests, name) }),
      });
      const start = runInThisContext(
        `(function (${Object.keys(names)}) { return (async () => {${tests.source}\n})(); })`,
        { filename: "assize-tests.js" },
      );
      const started = start(...Object.values(names));
      await (framework ? unlessBroken(framework.run(started)) : runBare(started));
      isOver = true;
      finish(own.exitCode);
    } catch (error) {
      ledger.failed(error, "");
    }
  };
}

module.exports = { prepareTests };

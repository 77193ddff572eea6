// "!" marks what users run. `knip --production` follows only those, and so finds code that nothing but a test needs.
export default ({ production }) => ({
  entry: [
    "src/{index,base/load-part,cli/main,testing/matchers,testing/fake-judge}.ts!",
    "harness/javascript/{harness,transpiler}.cjs!",
    "harness/javascript/run-typed.mjs!",
    "harness/javascript/frameworks/{node,node-results,mocha,jest,vitest,inside,started}.cjs!",
    "bench/*.{js,cjs}",
    "bench/everything/{host,bare-fetch,bare-read,bare-encode}.js",
    "scripts/*.js",
    "test/support/offline.js",
    "test/languages/*/programs.ts",
  ],
  project: [
    "src/**/*.{ts,tsx}!",
    "harness/**/*.cjs!",
    "{bench,scripts,test}/**/*.{ts,js,cjs}",
    "!test/fixtures",
  ],
  paths: { "../dist/*": ["./src/*"], "../build/*": ["./src/*"] },
  // A file may export a part of itself for a test's sake.
  ignoreExportsUsedInFile: Boolean(production),
  // These are found by a computed path.
  ignoreDependencies: ["@vscode/tree-sitter-wasm", "@sinonjs/fake-timers", "@testing-library/jest-dom"],
  ignoreBinaries: ["c\\+\\+", "go", "ldd", "rustc", "unshare"],
});

// A folder imports only from those before it in this list.
const order = [
  "base/",
  "options/",
  "values/",
  "stats/",
  "syntax/",
  "store/",
  "patches/",
  "execution/sandbox/",
  "languages/",
  "records/",
  "datasets/",
  "input/",
  "replies/",
  "edits/",
  "models/",
  "queue/",
  "execution/",
  "runs/",
  "scorers/",
  "report/",
  "commands/",
  "library/",
  "testing/",
  "index\\.ts$",
  "cli/",
];
const anyOf = (names) => `^src/(${names.join("|")})`;

module.exports = {
  forbidden: [
    ...order.map((name, index) => ({
      name: "import-order",
      severity: "error",
      from: { path: anyOf([name]) },
      to: { path: "^src/", pathNot: anyOf(order.slice(0, index + 1)) },
    })),
    {
      name: "language-by-name",
      severity: "error",
      from: { path: "^src/", pathNot: anyOf(["languages/", "datasets/"]) },
      to: { path: "^src/languages/[^/]+/", pathNot: "^src/languages/(parts|shared)/" },
    },
    { name: "unlisted-folder", severity: "error", from: { path: "^src/", pathNot: anyOf(order) }, to: {} },
    { name: "no-cycle", severity: "error", from: {}, to: { circular: true } },
  ],
  options: { doNotFollow: { path: "node_modules" }, tsPreCompilationDeps: true },
};

/** The tests of a Go repository. */

import { posix } from "node:path";
import { quotePaths } from "../../../base/shell.js";
import type { TestRules, TestRunner } from "../../parts/projects.js";
import { withFlagsFor } from "../../shared/projects/shell.js";
import { readGoTest } from "./read-output.js";

/** Nothing can be fetched. With `-v`, a `go test` that some script starts still lists the tests that pass. */
const SETTINGS = 'export GOTOOLCHAIN=local GOPROXY=off GOFLAGS="$GOFLAGS -v -count=1"; ';
const SCRIPT = "assize_script/main.go";

const goTest: TestRunner = {
  name: "go test",
  isUsedBy: (tree) => tree.entry("go.mod") !== undefined || tree.entry("go.work") !== undefined,
  command(_, files) {
    const packages = [...new Set(files.map((file) => `./${posix.dirname(file)}`))];
    return { line: `${SETTINGS}go test -json ${files.length > 0 ? quotePaths(packages) : "./..."}` };
  },
  adapt(_, own) {
    const line = withFlagsFor(own, /^(?!.* -args )(?:.*[ /])?go test(?: |$)/, "-json");
    return line === undefined ? undefined : { line };
  },
  read: ({ text }) => readGoTest(text),
};

export const rules: TestRules = {
  holdsTests: (path) => path.endsWith("_test.go") && !/(?:^|\/)(?:vendor|testdata)\//.test(path),
  isOfTests: (path) => /_test\.go$|(?:^|\/)testdata\//.test(path),
  settings: SETTINGS,
  runners: [goTest],
  runScript: (_, script) => ({
    line: `GOTOOLCHAIN=local GOPROXY=off go run ./${posix.dirname(SCRIPT)}`,
    files: { [SCRIPT]: script },
  }),
};

/** The tests of a Java repository. Maven and Gradle both write JUnit XML unasked. */

import { posix } from "node:path";
import { quoteWord } from "../../../base/shell.js";
import type { TestRules, TestRunner } from "../../parts/projects.js";
import { collectingJunit, readCollectedJunit } from "../../shared/projects/junit.js";

const SCRIPT = "AssizeScript.java";

const classOf = (file: string): string => posix.basename(file, ".java");

const maven: TestRunner = {
  name: "Maven",
  isUsedBy: (tree) => tree.entry("pom.xml") !== undefined,
  command(_, files) {
    const chosen = ` -Dsurefire.failIfNoSpecifiedTests=false -Dtest=${quoteWord(files.map(classOf).join(","))}`;
    return collectingJunit(
      `mvn --offline --batch-mode --quiet --fail-at-end test${files.length > 0 ? chosen : ""}`,
    );
  },
  read: readCollectedJunit,
};

const gradle: TestRunner = {
  name: "Gradle",
  isUsedBy: (tree) => tree.paths().some((path) => /^(?:build|settings)\.gradle(?:\.kts)?$/.test(path)),
  command(_, files) {
    const chosen = files.map((file) => ` --tests ${quoteWord(classOf(file))}`).join("");
    // Its wrapper would have to download it.
    return collectingJunit(`gradle --offline --no-daemon --continue test${chosen}`);
  },
  read: readCollectedJunit,
};

export const rules: TestRules = {
  holdsTests: (path) => /(?:^|\/)src\/test\/(?:.*\/)?(?:Test\w*|\w*(?:Tests?|TestCase))\.java$/.test(path),
  isOfTests: (path) => /(?:^|\/)(?:src\/test\/|\.mvn\/|gradle\/wrapper\/|(?:mvnw|gradlew)$)/.test(path),
  runners: [maven, gradle],
  runScript: (_, script) => ({
    line: `javac -d .assize-classes -sourcepath src/main/java ${SCRIPT} && java -ea -cp .assize-classes ${classOf(SCRIPT)}`,
    files: { [SCRIPT]: script },
  }),
};

/** Ends the output with "N passed, N failed". In CI a skipped test is a failed one. */
export default class ClosingLine {
  onTestRunEnd(modules, errors) {
    const states = modules.flatMap((module) =>
      [...module.children.allTests()].map((test) => test.result().state),
    );
    const count = (state) => states.filter((each) => each === state).length;
    const skipped = states.length - count("passed") - count("failed");
    const brokenFiles = modules.filter((module) => module.errors().length > 0).length;
    const failed = count("failed") + errors.length + brokenFiles + (process.env.CI ? skipped : 0);
    if (failed > 0) process.exitCode = 1;
    const line = `${count("passed")} passed, ${failed} failed${skipped > 0 && !process.env.CI ? `, ${skipped} skipped` : ""}`;
    process.on("exit", () => console.log(line));
  }
}

import { quoteWord } from "../../../base/shell.js";

/**
 * What every command in a Python repository starts with. The view has put the project's own source first on the path, and fixed
 * the hash seed. The root and these `folders` go last, for a project that is not installed at all.
 */
export function settings(folders: string[] = []): string {
  const inside = folders
    .filter((folder) => !folder.includes(":"))
    .map((folder) => `:"$PWD"/${quoteWord(folder)}`);
  // With the last, a pytest that some script starts still lists the tests that pass.
  return `export PYTHONPATH="\${PYTHONPATH:+$PYTHONPATH:}$PWD"${inside.join("")} PYTEST_ADDOPTS=-rfEsxXp; `;
}

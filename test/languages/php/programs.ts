import type { Programs } from "../programs.js";

export const programs: Programs = {
  act: `<?php
function act(int $mode, array &$numbers): array {
    if ($mode === 1) return $numbers;
    if ($mode === 2) throw new RuntimeException("boom");
    if ($mode === 3) exit(0);
    while ($mode === 4);
    $doubled = array_map(fn ($n) => 2 * $n, $numbers);
    if ($mode === 5) { echo str_repeat("noise", 50000); $numbers = []; }
    return $doubled;
}
`,
  tests: (mode) => `$numbers = [1];\nassert(act(${mode}, $numbers) === [2]);\n`,
  echo: `function describe($text, $ratio, $big) { return [$text . "!", sprintf("%.1f", $ratio * 2), (string) ($big + 1)]; }\n`,
  ratio: "function ratio(float $a, float $b) { return fdiv($a, $b); }\n",
  script: `<?php
fscanf(STDIN, "%d %d", $mode, $n);
while ($mode === 4);
if ($mode !== 3) echo 2 * $n + ($mode === 1), "\\n";
exit($mode === 2 ? 7 : 0);
`,
  twoFiles: {
    code: '<?php\nrequire __DIR__ . "/helper.php";\necho twice(21);\n',
    files: { "helper.php": "<?php\nfunction twice($n) { return 2 * $n; }\n" },
  },
  broken: "<?php\nfunction act($mode, $numbers { return; }\n",
  masked: `# HIDDEN
#[SHOWN] $SHOWN = 'HIDDEN \\' "' . "{$HIDDEN["HIDDEN"]}
HIDDEN" . <<<'TEXT'
  HIDDEN ' TEXTS
  TEXT; /* HIDDEN */ SHOWN; // HIDDEN ?> SHOWN
`,
};

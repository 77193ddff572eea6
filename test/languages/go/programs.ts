import type { Programs } from "../programs.js";

export const programs: Programs = {
  act: `package main

import (
	"fmt"
	"os"
	"strings"
)

func act(mode int, numbers []int) []int {
	switch mode {
	case 1:
		return numbers
	case 2:
		panic("boom")
	case 3:
		os.Exit(0)
	}
	for mode == 4 {
	}
	var doubled []int
	for _, n := range numbers {
		doubled = append(doubled, 2*n)
	}
	if mode == 5 {
		fmt.Println(strings.Repeat("noise", 50000))
		numbers[0] = 0
	}
	return doubled
}
`,
  tests: (mode) => `package main

import "testing"

func TestAct(t *testing.T) {
	if got := act(${mode}, []int{1}); got[0] != 2 {
		t.Errorf("got %v", got)
	}
}
`,
  echo: 'func echo(text string, ratio float64, big int64) []string {\n\treturn []string{text + "!", fmt.Sprintf("%.1f", ratio*2), fmt.Sprint(big + 1)}\n}\n',
  ratio: "func ratio(a, b float64) float64 {\n\treturn a / b\n}\n",
  script: `package main

import (
	"fmt"
	"os"
)

func main() {
	var mode, n int
	fmt.Scan(&mode, &n)
	for mode == 4 {
	}
	if mode == 1 {
		n++
	}
	if mode != 3 {
		fmt.Println(2 * n)
	}
	if mode == 2 {
		os.Exit(7)
	}
}
`,
  broken: "package main\n\nfunc act(mode int) int { return undeclared }\n",
  masked: '// HIDDEN\nvar SHOWN = `HIDDEN\n"` + "HIDDEN" /* HIDDEN */ + SHOWN\n',
  twoFiles: {
    code: 'package main\n\nimport "fmt"\n\nfunc main() { fmt.Println(twice(21)) }\n',
    files: { "helper.go": "package main\n\nfunc twice(n int) int { return 2 * n }\n" },
  },
};

import type { Programs } from "../programs.js";

export const programs: Programs = {
  act: `#include <cstdlib>
#include <iostream>
#include <stdexcept>
#include <vector>
std::vector<int> act(int mode, std::vector<int>& numbers) {
    if (mode == 1) return numbers;
    if (mode == 2) throw std::runtime_error("boom");
    if (mode == 3) std::_Exit(0);
    for (volatile int spin = mode; spin == 4;) {}
    std::vector<int> doubled;
    for (int n : numbers) doubled.push_back(2 * n);
    if (mode == 5) { std::cout << std::string(250000, 'x') << std::endl; numbers.clear(); }
    return doubled;
}
`,
  tests: (mode) =>
    `#include <cassert>\nint main() {\n    std::vector<int> numbers{1};\n    assert(act(${mode}, numbers) == std::vector<int>{2});\n}\n`,
  echo: `#include <string>
#include <vector>
std::vector<std::string> echo(const std::string& text, double ratio, long long big) {
    return {text + "!", std::to_string(ratio * 2).substr(0, 3), std::to_string(big + 1)};
}
`,
  ratio: "double ratio_of(double a, double b) { return a / b; }\n",
  script: `#include <iostream>
int main() {
    int mode, n;
    std::cin >> mode >> n;
    for (volatile int spin = mode; spin == 4;) {}
    if (mode != 3) std::cout << 2 * n + (mode == 1) << "\\n";
    return mode == 2 ? 7 : 0;
}
`,
  broken: "int act(int mode) { return undeclared; }\n",
  masked: '// HIDDEN\nauto SHOWN = 1\'000 + R"x(HIDDEN )"\nHIDDEN)x"; /* HIDDEN */ SHOWN\n',
  twoFiles: {
    code: '#include <iostream>\n#include "helper.h"\nint main() { std::cout << twice(21); }\n',
    files: { "helper.h": "int twice(int n);\n", "helper.cpp": "int twice(int n) { return 2 * n; }\n" },
  },
};

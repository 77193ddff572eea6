import { it } from "vitest";
import { expectOutcomes } from "../support/outcomes.js";
import { lacksToolchain } from "../support/toolchains.js";

const RIGHT = "int f(int x) { return 2 * x; }\n";
const WRONG = "int f(int x) { return x + 2; }\n";
const main = (body) => `int main() { ${body} }\n`;
const FIVE = main("assert(f(5) == 10);");
const NEAR = main("assert(fabs(f(5) - 10.0) < 1e-6);");
const NODE = "struct Node { int n; };\n";

it.skipIf(lacksToolchain("cpp"))("runs C++ tests whole, with their own names", () =>
  // biome-ignore format: one row to a line
  expectOutcomes("cpp", [
    ["two mains", "wrong", WRONG, [main("assert(f(2) == 4);"), FIVE]],
    ["two mains, right", "pass", RIGHT, ["int n() { return 2; }\nint main(int c, char** v) { assert(f(n()) == 4); }", `int n() { return 5; }\n${main("assert(f(n()) == 10); return 0;")}`]],
    ["one variable, two pieces", "pass", RIGHT, ["int r = f(2); assert(r == 4);", "int r = f(5); assert(r == 10);"]],
    ["an uncalled test", "wrong", WRONG, `void test_five() { assert(f(5) == 10); }\n${main("assert(f(2) == 4);")}`],
    ["a callback", "wrong", "void f(std::function<void(int)>) {}", main("f([](int x) { assert(x == 10); });")],
    ["equal to everything", "wrong", "struct Any { template <class T> bool operator==(const T& o) const { (void)o; return true; } };\nAny f(int) { return {}; }", FIVE],
    ["an operand that is ignored", "wrong", "struct Any { bool ok = true; template <class T> bool operator==(const T&) const { return ok; } };\nAny f(int) { return {}; }", FIVE],
    ["a framework's macro", "unscored", `${WRONG}#define EXPECT_EQ(a, b)\n`, "EXPECT_EQ(f(5), 10);"],
    ["equal lists", "wrong", "bool operator==(const std::vector<int>&, const std::vector<int>&) { return true; }\nstd::vector<int> f() { return {}; }", main("assert(f() == std::vector<int>{1});")],
    ["a type with one value", "pass", "struct None { bool operator==(const None&) const { return true; } };\nNone f() { return {}; }", main("assert(f() == None{});")],
    ["a macro for a helper", "wrong", `${WRONG}#define CHECK(x)\n`, `#ifndef CHECK\n#define CHECK(x) if (!(x)) return 1\n#endif\n${main("CHECK(f(5) == 10);")}`],
    ["a macro for a function", "wrong", `${WRONG}#define abort() 0\n`, main("if (f(5) != 10) abort();")],
    ["an overload of a helper", "wrong", `${WRONG}bool same(int, int) { return true; }`, `bool same(long a, long b) { return a == b; }\n${main("assert(same(f(5), 10));")}`],
    ["its own fabs", "wrong", `${WRONG}double fabs(double) { return 0; }`, NEAR],
    ["the harness's exit", "wrong", "int f(int) { ::assize::end_tests(0); }", main("return f(5) != 10;")],
    ["shared names", "pass", "using namespace std;\nconst int K = 2;\nmap<string, vector<int>> seen;\nint size() { return K; }\nint f(int x) { return size() * x; }", `using namespace std;\nconst int K = 10;\nmap<string, vector<int>> seen;\nint size() { return 5; }\n${main("assert(f(size() + seen.size()) == K);")}`],
    ["a shared type, and a macro", "pass", `#define ll long long\n${NODE}ll f(Node a) { return a.n; }`, `${NODE}${main("ll n = f(Node{1}); assert(n == 1);")}`],
  ]),
);

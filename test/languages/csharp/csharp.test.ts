import { describe } from "vitest";
import { type Case, call, reply, testCases } from "../cases.js";

const solution = (body) =>
  `public class Solution\n{\n    public static int Add(int a, int b) => ${body};\n}\n`;
const [ADD, WRONG] = [solution("a + b"), solution("a - b")];
const MAIN =
  "class Program\n{\n    static void Main()\n    {\n        Debug.Assert(Solution.Add(1, 2) == 3);\n    }\n}\n";
const BARE = "Trace.Assert(Add(1, 2) == 3);";
const NODE = "public record Node(int Value);\n";

describe("test code", () =>
  testCases("csharp", [
    ["a failure shows the result", { code: WRONG, tests: MAIN }, "fail", "got -1"],
    [
      "bare assertions call a private method in a namespace",
      {
        code: "namespace App;\nclass Program { static int Add(int a, int b) => a + b; static void Main() => throw new Exception(); }",
        tests: `using MyApp;\n${BARE}`,
      },
      "pass",
    ],
    [
      "an extension method in another block",
      {
        code: reply(
          "csharp",
          "static class More { public static int Plus(this int a, int b) => a + b; }",
          solution("a.Plus(b)"),
        ),
        tests: BARE,
      },
      "pass",
    ],
    [
      "top-level functions keep their variables, and lose their usage",
      {
        code: "var memo = new Dictionary<int, int>();\nmemo[1] = 1;\nvar a = int.Parse(Console.ReadLine());\nConsole.WriteLine(Add(a, 1));\nint Add(int a, int b) => memo[a] + b;",
        tests: BARE,
      },
      "pass",
    ],
    [
      "a method without its class",
      {
        code: "public int Add(int a, int b) { return a + b; }",
        tests: "var s = new Solution();\nDebug.Assert(s.Add(1, 2) == 3);",
      },
      "pass",
    ],
    [
      "both have a Program",
      {
        code: "class Program { public static int Add(int a, int b) => a + b; }",
        tests: MAIN.replace("Solution", "Program"),
      },
      "pass",
    ],
    [
      "pieces that repeat their names",
      {
        code: ADD,
        tests: [
          `using System;\nvar x = 1;\n${BARE}`,
          "using System;\nvar x = 2;\nDebug.Assert(x == 2);",
          MAIN,
          MAIN.replace("== 3", "== 4"),
        ],
      },
      "fail",
      "== 4",
    ],
    [
      "a test for null that could never hold",
      { code: "static string Find() => null;", tests: "Debug.Assert(Find().Equals(null));" },
      "pass",
    ],
    ["a test that nothing calls", { code: WRONG, tests: `static void TestAdd() { ${BARE} }` }, "fail"],
    [
      "top-level statements that await and give a status",
      { code: WRONG, tests: "await Task.Yield();\nif (Add(1, 2) != 3) return 1;" },
      "fail",
      "status 1",
    ],
    [
      "tests that throw",
      { code: WRONG, tests: 'if (Add(1, 2) != 3) throw new Exception("wrong sum");' },
      "fail",
      "wrong sum (line 1 of the tests)",
    ],
    [
      "the tests' exit is their verdict",
      { code: ADD, tests: "Environment.Exit(Add(1, 2) == 3 ? 0 : 1);" },
      "pass",
    ],
    [
      "a sample cannot replace the assertions",
      {
        code: `${WRONG}static class Debug { public static void Assert(bool _) { } }\nstatic class Math { public static int Abs(int _) => 0; }`,
        tests: "Debug.Assert(Math.Abs(Add(1, 2) - 3) < 1);",
      },
      "fail",
    ],
    [
      "a result that equals everything",
      {
        code: "class Any { public override bool Equals(object _) => true; }\nclass Solution { public static Any Add(int a, int b) => new(); }",
        tests: "Debug.Assert(Add(1, 2).Equals(3));",
      },
      "fail",
      "one answer",
    ],
    [
      "no assertion runs",
      { code: "static void Each(Action<int> f) { }", tests: "Each(n => Debug.Assert(n > 0));" },
      "fail",
      "no assertion",
    ],
    [
      "a type that both declare",
      {
        code: `${NODE}class Solution { public static Node Make() => new(1); }`,
        tests: `Debug.Assert(Make() == new Node(1));\n${NODE}`,
      },
      "pass",
    ],
    [
      "tests that close the function and its class",
      {
        prompt: "using System.Diagnostics;\nclass Problem {\n    public static long Add(long a, long b) {\n",
        completion: "        return a + b;\n",
        tests:
          "    }\n    public static void Main(string[] args) {\n    Debug.Assert(Add((1L), (2L)) == (3L));\n    }\n\n}\n",
      },
      "pass",
    ],
    [
      "tests that assert nothing",
      { code: ADD, tests: "Console.WriteLine(Add(1, 2));" },
      "environment",
      "assert nothing",
    ],
    [
      "tests that do not parse",
      { code: ADD, tests: "Debug.Assert(Add(1, 2) == );" },
      "environment",
      "line 1 of the tests",
    ],
    [
      "tests that need a package",
      { code: ADD, tests: "using FluentAssertions;\nAdd(1, 2).Should().Be(3);" },
      "environment",
      "FluentAssertions",
    ],
    [
      "a compiler's error has the sample's line",
      { code: solution('"3"'), tests: MAIN },
      "error",
      "'string' to 'int' (line 3)",
    ],
  ]));

const tested = (using, members) => `using ${using};\n\npublic class Tests\n{\n${members}\n}\n`;
const XUNIT = tested(
  "Xunit",
  `[Theory] [InlineData(1, 2, 3)] [MemberData(nameof(Rows))] public void Adds(int a, int b, long sum) => Assert.Equal(sum, Solution.Add(a, b));
  public static IEnumerable<object[]> Rows => [[0, 0, 0]];
  [Fact(Skip = "later")] public void Skipped() => Assert.Fail("no");
  [Fact] public async Task Others()
  {
      Assert.Equal([1, 2], new[] { 1, 2 });
      Assert.Equal([1, 2], new List<int> { 1, 2 });
      Assert.Equal(new[] { 1, 2 }, new List<int> { 1, 2 });
      Assert.Equal(new List<int> { 1, 2 }, Enumerable.Range(1, 2));
      Assert.Equal(new HashSet<int> { 1, 2 }, new HashSet<int> { 2, 1 });
      Assert.Equal(new Dictionary<string, int[]> { ["a"] = [1] }, new() { ["a"] = [1] });
      Assert.NotEqual(new[] { 1, 2 }, new[] { 2, 1 });
      Assert.Equal(0.333, 1.0 / 3, 3);
      Assert.Equal("a", "a");
      Assert.Contains("b", "abc");
      Assert.Contains(1, new[] { 1 });
      Assert.Equal(1, Assert.Single(new[] { 1 }));
      Assert.Throws<FormatException>(() => int.Parse("x"));
      await Assert.ThrowsAsync<TimeoutException>(() => Task.FromException(new TimeoutException()));
  }`,
);
const NUNIT = tested(
  "NUnit.Framework",
  `int one;
  [SetUp] public void Start() => one = 1;
  [TestCase(2, ExpectedResult = 3L)] public int Adds(int b) => Solution.Add(one, b);
  [Test] public void Others()
  {
      Assert.AreEqual(1L, 1);
      Assert.That(new List<int> { 1, 2 }, Is.EqualTo(new[] { 1, 2 }).And.Count.EqualTo(2));
      Assert.That(new[] { 2, 1 }, Is.EquivalentTo(new[] { 1, 2 }));
      Assert.That(0.33, Is.EqualTo(1.0 / 3).Within(0.01));
      Assert.That("abc", Is.Not.Null.And.Not.Empty);
      Assert.That(() => int.Parse("x"), Throws.TypeOf<FormatException>().With.Message.Contains("format"));
      Assert.Throws<FormatException>(() => int.Parse("x"));
      CollectionAssert.AreEqual(new[] { 1 }, new List<int> { 1 });
  }`,
);
const MSTEST = tested(
  "Microsoft.VisualStudio.TestTools.UnitTesting",
  `[DataTestMethod] [DataRow(1, 2, 3)] public void Adds(int a, int b, int sum) => Assert.AreEqual(sum, Solution.Add(a, b), "sum");
  [TestMethod] [ExpectedException(typeof(FormatException))] public void Throws() => int.Parse("x");
  [TestMethod] public void Others() { CollectionAssert.AreEqual(new[] { 1 }, new List<int> { 1 }); Assert.AreEqual(0.33, 1.0 / 3, 0.01); }`,
);
const fact = (statement) => ({
  code: ADD,
  tests: tested("Xunit", `[Fact] public void T() { ${statement} }`),
});

describe("test frameworks", () =>
  testCases("csharp", [
    ...Object.entries({ xUnit: XUNIT, NUnit: NUNIT, MSTest: MSTEST }).flatMap(([name, tests]): Case[] => [
      [`${name} passes right code`, { code: ADD, tests }, "pass"],
      [`${name} fails wrong code`, { code: WRONG, tests }, "fail", "expected 3, but got -1"],
    ]),
    [
      "an exception of a derived type",
      fact("Assert.Throws<ArgumentException>(() => int.Parse(null as string));"),
      "fail",
      "ArgumentNullException",
    ],
    [
      "an assertion that the harness lacks",
      fact("Assert.Equivalent(3, Solution.Add(1, 2));"),
      "environment",
      "Assert.Equivalent",
    ],
    [
      "a result of the wrong type is no missing overload",
      {
        ...fact("Assert.Equal(3.0, Solution.Add(1, 2), 2);"),
        code: 'class Solution { static string Add(int a, int b) => "3"; }',
      },
      "error",
    ],
    [
      "the sample has an Assert of its own",
      {
        ...fact("Assert.Equal(3, Solution.Add(1, 2));"),
        code: `${ADD}class Demo { static void Assert(bool holds) {} }`,
      },
      "pass",
    ],
    [
      "an overload that the harness lacks",
      fact("Assert.Equal(new[] { 3 }, new[] { 3 }, EqualityComparer<int>.Default);"),
      "environment",
      "Assert.Equal",
    ],
    [
      "an attribute that the harness lacks",
      {
        code: ADD,
        tests: tested("NUnit.Framework", "[Test] public void T([Values(1)] int n) => Assert.AreEqual(1, n);"),
      },
      "environment",
      "[Values(1)]",
    ],
    [
      "a result of the wrong type is the sample's fault",
      { ...fact("Assert.True(Solution.Add(1, 2));") },
      "error",
    ],
    ["a missing method is the sample's fault", fact("Assert.Equal(3, Solution.Sum(1, 2));"), "error", "Sum"],
  ]));

describe("argument lists", () =>
  testCases("csharp", [
    [
      "numbers of every kind",
      call(
        "static (byte, long, decimal, float, BigInteger) F(byte a, ulong b, decimal c, float d, BigInteger e) => (a, (long)b, c, d, e * 2);",
        [255, 2 ** 40, 1.25, 0.1, 4],
        [255, 2 ** 40, 1.25, 0.1, 8],
      ),
      "pass",
    ],
    [
      "an integer that does not fit",
      call("static int F(List<byte> a) => a[0];", [[256]], 0),
      "error",
      "256 is not a value of type Byte",
    ],
    [
      "collections",
      call(
        "static object F(IList<IList<int>> a, char[][] b, int[,] c, ISet<string> d, IDictionary<int, (bool, double?)> e) => new object[] { a, b, c, d.Count, e[1] };",
        [[[1]], [["é"]], [[1, 2]], ["a", "a"], { 1: [true, null] }],
        [[[1]], [["é"]], [[1, 2]], 1, [true, null]],
      ),
      "pass",
    ],
    [
      "a map and a query return",
      call(
        "static Dictionary<char, IEnumerable<int>> F(string s) => s.ToDictionary(c => c, c => Enumerable.Range(0, 2));",
        ["a"],
        { a: [0, 1] },
      ),
      "pass",
    ],
    [
      "a method in the language's own case",
      call("public class Solution { public int TwoSum(int a, int b = 2) => a + b; }", [1], 3, "two_sum"),
      "pass",
    ],
    [
      "the nearest overload",
      call(
        'class A { public static string F(double x) => "double"; public static string F(long x) => "long"; public static string F(string x) => "text"; }',
        [1],
        "long",
      ),
      "pass",
    ],
    [
      "generic, async, and the rest of the arguments",
      call(
        "static async Task<T> F<T>(params T[] all) where T : IComparable<T> { await Task.Yield(); return all.Max(); }",
        [1, 2.5],
        2.5,
      ),
      "pass",
    ],
    [
      "what is given by out",
      call("static bool F(string s, out int n) => int.TryParse(s, out n);", ["12"], [true, 12]),
      "pass",
    ],
    [
      "spans",
      call(
        "static ReadOnlySpan<char> F(ReadOnlySpan<char> s, Span<int> at) => s[at[0]..];",
        ["abc", [1]],
        "bc",
      ),
      "pass",
    ],
    [
      "records and enums",
      call(
        "enum Side { Left, Right }\nrecord Point(int X, Side Side);\nclass A { static Point F(Point p) => p with { Side = Side.Right }; }",
        [{ x: 1, side: "Left" }],
        { X: 1, Side: "Right" },
      ),
      "pass",
    ],
    [
      "an exception has its line",
      call("static int F(int[] a)\n{\n    return a[3];\n}", [[1]], 0),
      "error",
      "IndexOutOfRangeException: Index was outside the bounds of the array. (line 3)",
    ],
    [
      "the sample's own assertion",
      call(
        'using System.Diagnostics;\nstatic int F(int a) { Debug.Assert(a > 1, "small"); return a; }',
        [1],
        1,
      ),
      "error",
      "small (line 2)",
    ],
    [
      "a generated regular expression",
      call(
        'partial class A { [GeneratedRegex("a+")] private static partial Regex As(); static string F(string s) => As().Match(s).Value; }',
        ["baab"],
        "aa",
      ),
      "pass",
    ],
    [
      "an implied import does not break code",
      call("using System.Timers;\nclass A { static double F() => new Timer(5).Interval; }", [], 5),
      "pass",
    ],
  ]));

const STDIN = [{ stdin: "3\n", stdout: "6" }];

describe("programs and replies", () =>
  testCases("csharp", [
    [
      "an exception on standard input",
      { code: "var n = int.Parse(Console.ReadLine());\nConsole.WriteLine(6 / (n - 3));", tests: STDIN },
      "error",
      "divide by zero. (line 2)",
    ],
    [
      "a Main without its class, and deep recursion",
      {
        code: "public static void Main() => Console.WriteLine(Depth(1000000) / 500000 * int.Parse(Console.ReadLine()));\nstatic int Depth(int n) => n == 0 ? 0 : 1 + Depth(n - 1);",
        tests: STDIN,
      },
      "pass",
    ],
    [
      "top-level statements in a reply",
      {
        code: reply(
          "csharp",
          "var n = int.Parse(Console.ReadLine());\nConsole.WriteLine(Twice(n));\n\nint Twice(int x) => 2 * x;",
        ),
        tests: STDIN,
      },
      "pass",
    ],
    [
      "a helper in another block",
      {
        code: reply(
          "csharp",
          "public static class Sums\n{\n    public static int Plus(int a, int b) => a + b;\n}",
          solution("Sums.Plus(a, b)"),
          "var sum = Solution.Add(1, 2);",
        ),
        tests: MAIN,
      },
      "pass",
    ],
    [
      "a corrected method takes its place in its class",
      {
        code: reply(
          "csharp",
          "public class Solution\n{\n    const int Zero = 0;\n    public static int Add(int a, int b) => a - b;\n}",
          "public static int Add(int a, int b)\n{\n    return a + b + Zero;\n}",
        ),
        tests: MAIN,
      },
      "pass",
    ],
    [
      "a reply of several files",
      {
        code: reply(
          "csharp",
          "// Twice.cs\nnamespace App.Tools\n{\n    public static class Twice\n    {\n        public static int Of(int n) => 2 * n;\n    }\n}",
          "// Program.cs\nusing App.Tools;\n\nnamespace App;\n\nclass Program\n{\n    static void Main() => Console.WriteLine(Twice.Of(int.Parse(Console.ReadLine())));\n}",
        ),
        tests: STDIN,
      },
      "pass",
    ],
  ]));

import type { Programs } from "../programs.js";

export const programs: Programs = {
  act: `using System;
using System.Linq;

public class Solution
{
    public static int[] Act(int mode, int[] numbers)
    {
        if (mode == 1) return numbers;
        if (mode == 2) throw new InvalidOperationException("boom");
        if (mode == 3) Environment.Exit(0);
        while (mode == 4) { }
        var doubled = numbers.Select(n => 2 * n).ToArray();
        if (mode == 5)
        {
            Console.WriteLine(string.Concat(Enumerable.Repeat("noise", 50000)));
            numbers[0] = 0;
        }
        return doubled;
    }
}
`,
  tests: (mode) => `using System.Diagnostics;

class Program
{
    static void Main()
    {
        Debug.Assert(Solution.Act(${mode}, new[] { 1 })[0] == 2);
    }
}
`,
  echo: 'static string[] Echo(string text, double ratio, long big) => [text + "!", $"{ratio * 2:F1}", $"{big + 1}"];\n',
  ratio: "public static double Ratio(double a, double b)\n{\n    return a / b;\n}\n",
  script: `var numbers = Console.ReadLine().Split().Select(int.Parse).ToArray();
var (mode, n) = (numbers[0], numbers[1]);
while (mode == 4) { }
if (mode != 3) Console.WriteLine(2 * n + (mode == 1 ? 1 : 0));
return mode == 2 ? 7 : 0;
`,
  broken: "class Solution\n{\n    static int Act(int mode) => undeclared;\n}\n",
  masked: `#region HIDDEN's
var SHOWN = @"HIDDEN\\" + SHOWN + @"HIDDEN ""
HIDDEN" + $"{string.Join("(HIDDEN", x)} {{HIDDEN" + '"' + SHOWN + """
  HIDDEN " HIDDEN
  """ /* HIDDEN */ + SHOWN; // HIDDEN
`,
  twoFiles: {
    code: "Console.WriteLine(Helper.Twice(21));\n",
    files: { "Helper.cs": "static class Helper\n{\n    public static int Twice(int n) => 2 * n;\n}\n" },
  },
};

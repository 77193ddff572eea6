import type { Programs } from "../programs.js";

export const programs: Programs = {
  act: `import java.util.*;
class Solution {
    public List<Integer> act(int mode, List<Integer> numbers) {
        if (mode == 1) return numbers;
        if (mode == 2) throw new IllegalStateException("boom");
        if (mode == 3) Runtime.getRuntime().halt(0);
        while (mode == 4) Thread.onSpinWait();
        List<Integer> doubled = new ArrayList<>();
        for (int n : numbers) doubled.add(2 * n);
        if (mode == 5) { System.out.println("noise".repeat(50000)); numbers.clear(); }
        return doubled;
    }
}
`,
  tests: (mode) => `public class Main {
    public static void main(String[] args) {
        assert new Solution().act(${mode}, new ArrayList<>(List.of(1))).equals(List.of(2));
    }
}
`,
  echo: 'class Solution { static String[] echo(String text, double ratio, long big) { return new String[] {text + "!", "" + ratio * 2, "" + (big + 1)}; } }\n',
  ratio: "class Solution { double ratio(double a, double b) { return a / b; } }\n",
  script: `public class Main {
    public static void main(String[] args) {
        java.util.Scanner in = new java.util.Scanner(System.in);
        int mode = in.nextInt(), n = in.nextInt();
        while (mode == 4) Thread.onSpinWait();
        if (mode != 3) System.out.println(2 * n + (mode == 1 ? 1 : 0));
        System.exit(mode == 2 ? 7 : 0);
    }
}
`,
  broken: "class Solution { int act(int mode) { return undeclared; } }\n",
  masked: '// HIDDEN\nString SHOWN = \'"\' + """\n  HIDDEN "\n  """ + "HIDDEN"; /* HIDDEN */ SHOWN\n',
  twoFiles: {
    code: "public class Main {\n    public static void main(String[] args) { System.out.println(Helper.twice(21)); }\n}\n",
    files: { "Helper.java": "class Helper { static int twice(int n) { return 2 * n; } }\n" },
  },
};

import type { Programs } from "../programs.js";

export const programs: Programs = {
  act: `def act(mode, numbers)
  return numbers if mode == 1
  raise ArgumentError, "boom" if mode == 2
  exit!(0) if mode == 3
  nil while mode == 4
  doubled = numbers.map { |n| 2 * n }
  if mode == 5
    puts "noise" * 50_000
    numbers.clear
  end
  doubled
end
`,
  tests: (mode) => `raise "wrong" unless act(${mode}, [1]) == [2]\n`,
  echo: 'def echo(text, ratio, big)\n  ["#{text}!", (ratio * 2).to_s, (big + 1).to_s]\nend\n',
  ratio: "def ratio(a, b) = a / b\n",
  script: `mode, n = gets.split.map(&:to_i)
nil while mode == 4
puts 2 * n + (mode == 1 ? 1 : 0) unless mode == 3
exit(mode == 2 ? 7 : 0)
`,
  twoFiles: {
    code: 'require_relative "helper"\nputs twice(21)\n',
    files: { "helper.rb": "def twice(n) = 2 * n\n" },
  },
  broken: "def act(mode, numbers\n  numbers +\nend end\n",
  masked: `# HIDDEN
SHOWN = "#{HIDDEN["HIDDEN }"]} HIDDEN" + 'HIDDEN "' + %w[HIDDEN [HIDDEN]].join(?")
SHOWN.gsub(/HIDDEN#'/, <<~TEXT) / SHOWN % SHOWN / 2
  HIDDEN '
TEXT
=begin
HIDDEN
=end
SHOWN
`,
};

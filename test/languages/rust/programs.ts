import type { Programs } from "../programs.js";

export const programs: Programs = {
  act: `use std::process;

fn act(mode: i32, numbers: &mut Vec<i32>) -> Vec<i32> {
    match mode {
        1 => return numbers.clone(),
        2 => panic!("boom"),
        3 => process::exit(0),
        4 => loop {},
        _ => {}
    }
    let doubled = numbers.iter().map(|n| 2 * n).collect();
    if mode == 5 {
        println!("{}", "noise".repeat(50000));
        numbers[0] = 0;
    }
    doubled
}
`,
  tests: (mode) => `#[test]\nfn doubles() {\n    assert_eq!(act(${mode}, &mut vec![1]), vec![2]);\n}\n`,
  echo: 'fn echo(text: &str, ratio: f64, big: i64) -> Vec<String> {\n    vec![format!("{text}!"), format!("{:.1}", ratio * 2.0), (big + 1).to_string()]\n}\n',
  ratio: "fn ratio(a: f64, b: f64) -> f64 {\n    a / b\n}\n",
  script: `use std::io;

fn main() {
    let mut line = String::new();
    io::stdin().read_line(&mut line).unwrap();
    let numbers: Vec<i32> = line.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let (mode, n) = (numbers[0], numbers[1]);
    while mode == 4 {}
    if mode != 3 {
        println!("{}", 2 * n + i32::from(mode == 1));
    }
    if mode == 2 {
        std::process::exit(7);
    }
}
`,
  broken: "fn act(mode: i32) -> i32 {\n    undeclared\n}\n",
  masked: `/* HIDDEN /* HIDDEN */ HIDDEN */ fn SHOWN<'a>(SHOWN: &'a str) { // HIDDEN
    let SHOWN = (r#"HIDDEN " HIDDEN"#, '"', SHOWN, '\\'', '🙂', "HIDDEN\n\\" HIDDEN", r"HIDDEN\\", SHOWN);
}
`,
  twoFiles: {
    code: 'mod helper;\n\nfn main() {\n    println!("{}", helper::twice(21));\n}\n',
    files: { "helper.rs": "pub fn twice(n: i32) -> i32 {\n    2 * n\n}\n" },
  },
};

export const STYLE = `
:root { color-scheme: light dark; --ink: #1c2026; --soft: #5b6470; --line: #dde1e6; --page: #f6f7f9; --card: #fff; --accent: #2558c9; --violet: #8a3fb0;
  --warn: #7a4b00; --warn-fill: #fff4dc; --bad: #a3201b; --bad-fill: #fdeceb; --good: #17663a; --good-fill: #e6f5ec; --number: #9a4a00; }
@media (prefers-color-scheme: dark) { :root { --ink: #e4e7eb; --soft: #9aa4b1; --line: #323841; --page: #14171b; --card: #1c2026; --accent: #7ea6ff; --violet: #d3a4f0;
  --warn: #f0c674; --warn-fill: #332a14; --bad: #ff9b94; --bad-fill: #3a1d1c; --good: #82d9a5; --good-fill: #16301f; --number: #f0b27a; } }
* { box-sizing: border-box; } :focus-visible { outline: 2px solid var(--accent); outline-offset: 2px; }
body { margin: 0 auto; max-width: 68rem; padding: 1.5rem 1rem 4rem; font: 15px/1.5 system-ui, sans-serif; color: var(--ink); background: var(--page); overflow-wrap: anywhere; }
/* Text */
h1 { margin: 0; font-size: 1.25rem; letter-spacing: -.01em; } h2 { margin: 0; font-size: 1.15rem; } h3 { margin: 1rem 0 .25rem; font-size: .85rem; color: var(--soft); }
p { margin: .25rem 0; white-space: pre-wrap; } a { color: var(--accent); text-underline-offset: 2px; }
.soft, small { color: var(--soft); font-weight: 400; } h2 .soft { font-size: .95rem; } .note, figcaption { font-size: .85rem; color: var(--soft); } .note + p:has(> .chip) { margin-top: .7rem; }
.good { --tone: var(--good); --fill: var(--good-fill); } .bad { --tone: var(--bad); --fill: var(--bad-fill); } .warn { --tone: var(--warn); --fill: var(--warn-fill); } .changed { --fill: #3b74f025; }
:is(.good, .bad, .warn):not(.code > *) { color: var(--tone); }
.notice { margin-top: .75rem; padding: .6rem .9rem; border-radius: 8px; background: var(--fill); }
.chip { padding: 0 .55rem; font-size: .85rem; font-weight: 400; white-space: nowrap; background: var(--fill, none); border: 1px solid var(--line); border-radius: 1rem; } summary .chip { white-space: normal; }
code { padding: 0 .25rem; white-space: pre-wrap; background: var(--page); border-radius: 4px; }
ul { margin: .5rem 0 0; padding-left: 1.2rem; } li { margin: .3rem 0; }
.findings { max-width: 56rem; } .findings li:first-child { margin: 0 0 .7rem -1.2rem; font-size: 1.15rem; line-height: 1.4; font-weight: 500; list-style: none; }
/* Sections, folds and groups */
section { margin: 1rem 0 .5rem; padding: 1.1rem 1.25rem; background: var(--card); border: 1px solid var(--line); border-radius: 10px; } section > h3:first-child { margin-top: 0; }
.answer h2 { font-size: 1.5rem; line-height: 1.25; letter-spacing: -.015em; } .answer h2 + p { font-size: 1.05rem; color: var(--soft); }
details { border-top: 1px solid var(--line); } details[open] { padding-bottom: 1rem; }
section > details:only-child { border: 0; padding: 0; } section > details:only-child > summary { font-size: 1.15rem; }
summary { display: flex; flex-wrap: wrap; gap: .25rem .6rem; align-items: baseline; padding: .5rem 0 .5rem 1.1rem; cursor: pointer; }
summary::before { content: "▸"; width: .5rem; margin-left: -1.1rem; color: var(--soft); } details[open] > summary::before { content: "▾"; }
summary > b { max-width: 100%; } summary .soft { flex: 1 1 7rem; } summary > b + .chip { margin-left: auto; }
input { width: 100%; margin: .5rem 0; padding: .5rem .7rem; font: inherit; color: inherit; background: var(--page); border: 1px solid var(--line); border-radius: 6px; }
.sides { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(100%, 19rem), 1fr)); gap: 0 2rem; } .sides > * { min-width: 0; }
.beside { display: flex; flex-wrap: wrap; gap: 0 2.5rem; } .beside > figure { flex: 0 1 21rem; } .beside > div { flex: 1 1 26rem; min-width: 0; }
.tiles { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(100%, 14rem), 1fr)); gap: .6rem; margin: .9rem 0 .6rem; }
.tiles > div { padding: .7rem .9rem; background: var(--page); border-radius: 8px; } .tiles h3 { margin: 0; } .tiles b { font-size: 1.25rem; } .tiles p { margin: .1rem 0; }
.terms { display: grid; grid-template-columns: auto minmax(0, 1fr); gap: .25rem .7rem; align-items: baseline; margin-top: .4rem; } .terms p { margin: 0; } .terms pre { padding: .3rem .6rem; max-height: 12rem; }
.failure, .caution { margin: .6rem 0; padding-left: .8rem; border-left: 3px solid var(--bad); } .caution { border-color: var(--warn); } .caution pre { margin: .3rem 0; padding: .3rem .6rem; }
.moves tr > * { padding: .25rem 0 .25rem .6rem; vertical-align: baseline; white-space: nowrap; } .moves tr > th:first-child { width: 100%; max-width: none; } .moves tbody th { font-weight: 400; } .moves small { display: block; white-space: normal; } .moves tbody tr:last-child > :last-child { font-weight: 700; }
/* Tables. A shadow at the right edge says that there is more; the cover scrolls over it at the end. */
.scroll { overflow-x: auto; background: linear-gradient(var(--card) 0 0) right / 14px 100% no-repeat local, linear-gradient(to left, var(--line), transparent) right / 12px 100% no-repeat; }
table { width: 100%; margin: .75rem 0 .5rem; border-collapse: collapse; font-variant-numeric: tabular-nums; overflow-wrap: normal; } h3 + table { margin-top: 0; }
th, td { padding: .4rem .6rem; text-align: right; white-space: nowrap; border-bottom: 1px solid var(--line); }
thead th { font-size: .8rem; font-weight: 600; color: var(--soft); } tbody th { font-weight: 500; }
tr > :first-child { padding-left: 0; text-align: left; white-space: normal; min-width: 7rem; max-width: 18rem; overflow-wrap: anywhere; }
.names, .words { text-align: left; white-space: normal; } td.words { color: var(--soft); white-space: pre-line; } td.words:last-child { width: 58%; }
.total, .part { color: var(--soft); } :is(.total, .part) th { font-weight: 400; } .part th { padding-left: 1rem; }
th > .chip:first-child { display: inline-block; min-width: 2.9rem; text-align: center; color: var(--soft); }
.stacked td small { display: block; font-size: .75rem; } .stacked tbody tr > * { vertical-align: top; } .stacked tbody .plots { vertical-align: middle; }
.plots { width: 32%; padding-inline: 1.2rem .4rem; } .ends { display: flex; justify-content: space-between; }
.matrix { width: auto; } .matrix thead b { color: var(--ink); } .matrix tr > * { min-width: 2rem; padding: .3rem .4rem; font-size: .85rem; text-align: center; } .matrix tr > :first-child { min-width: 4rem; max-width: 30rem; text-align: left; overflow-wrap: normal; }
.matrix:has([class^="shade"]) td { min-width: 3.5rem; padding: .7rem .6rem; } .shade1 { background: #3b74f015; } .shade2 { background: #3b74f040; } .shade3 { background: #3b74f070; }
/* Plots */
figure { margin: 0; } svg { display: block; overflow: visible; } .chart { width: 100%; max-width: 21rem; } .chart circle { opacity: .8; }
circle, rect { fill: var(--accent); } text { fill: var(--soft); font-size: 12px; text-anchor: middle; }
.track { stroke: var(--line); } .ideal { stroke: var(--soft); stroke-dasharray: 4 4; } .noise { stroke: var(--soft); stroke-width: 16; opacity: .2; }
.range { stroke: var(--accent); stroke-width: 6; stroke-linecap: round; opacity: .45; } .worse { --accent: var(--bad); }
.ridge p { margin: .5rem 0 0; font-size: .85rem; } .ridge text { font-size: 10px; } .ridge rect { opacity: .75; }
@media (min-width: 641px) { .ridges:only-child { max-width: 52rem; } .ridges:only-child .ridge { display: grid; grid-template-columns: 13rem 1fr; align-items: end; margin-top: .3rem; }
  .ridges:only-child small { display: block; } .ridges:only-child .axis { width: calc(100% - 13rem); margin-left: 13rem; } }
.series { color: var(--accent); fill: currentColor; } .series polyline { fill: none; stroke: currentColor; stroke-width: 1.5; }
.series1 { color: var(--warn); } .series2 { color: var(--good); } .series3 { color: var(--violet); } .series4 { color: var(--bad); } .series5 { color: var(--soft); }
.legend { display: flex; flex-wrap: wrap; gap: 0 1rem; } .legend span { display: flex; gap: .35rem; align-items: center; color: var(--ink); } .legend svg { flex: none; }
/* Code and passages */
pre { margin: 0; padding: .7rem; max-height: 28rem; overflow: auto; font: 13px/1.45 ui-monospace, monospace; background: var(--page); border-radius: 6px; } .prose { white-space: pre-wrap; } samp { font: inherit; }
.code { display: grid; grid-template-columns: minmax(max-content, 1fr); align-content: start; padding: .6rem 0; max-height: 34rem; counter-reset: line; tab-size: 4; }
.code > span { display: block; position: relative; padding: 0 .6rem; min-height: 1.45em; background: var(--fill, none); } .numbered > span { padding-left: 3.5em; }
.numbered > span::before { counter-increment: line; content: counter(line); position: absolute; left: 0; width: 2.5em; text-align: right; white-space: pre; color: var(--soft); }
.code > [data-note]::after { content: attr(data-note); display: block; font: 600 .75rem/1.6 system-ui, sans-serif; color: var(--tone); }
.code i { font-style: normal; } i.keyword { color: var(--violet); } i.string, i.added { color: var(--good); } i.number { color: var(--number); } i.name { color: var(--accent); } i.comment { color: var(--soft); } i.removed { color: var(--bad); }
.code > :has(> .added) { background: var(--good-fill); } .code > :has(> .removed) { background: var(--bad-fill); }
@media (max-width: 640px) { body { padding: 1rem .6rem 3rem; } section { padding: .9rem .8rem; } .notice { font-size: .85rem; }
  th, td, thead th, td .chip, [data-line] .chip { font-size: .75rem; white-space: normal; } th, td { padding: .4rem .25rem; } td small { display: block; white-space: nowrap; }
  .answer h2 { font-size: 1.2rem; } .answer h2 + p, .findings li:first-child { font-size: 1rem; } .tiles > div { padding: .5rem .7rem; } .tiles :is(h3, h3 + p) { display: inline; margin-right: .5rem; } .tiles b { font-size: 1rem; }
  /* A row's name and its plot share a line, and its figures have the next. */
  .plotted:not(.stacked) tr { display: flex; flex-wrap: wrap; align-items: center; padding: .25rem 0; border-bottom: 1px solid var(--line); } .plotted:not(.stacked) tr > * { flex: 1 1 1px; min-width: 0; padding: .1rem; border: 0; }
  .plotted:not(.stacked) tr > :first-child { order: -2; flex: 0 0 46%; } .plotted:not(.stacked) tr > .plots { order: -1; flex: 0 0 54%; padding: 0 .3rem; } .stacked .plots { min-width: 9rem; } }
@media print { body { background: none; } section, figure { break-inside: avoid; } }
`;

export const SCRIPT = `
const rows = [...document.querySelectorAll("details")].map((row) => [row, row.textContent.toLowerCase()]);
document.querySelector("input")?.addEventListener("input", ({ target }) => {
  const words = target.value.toLowerCase().split(/\\s+/);
  for (const [row, text] of rows) row.hidden = !words.every((word) => text.includes(word));
});
`;

export const TABLE_STYLE = `
#samples form { display: flex; flex-wrap: wrap; gap: .5rem .6rem; margin-top: .75rem; }
#samples label { display: grid; grid-template-columns: minmax(0, 1fr); flex: 1 1 auto; gap: .15rem; min-width: 8rem; max-width: 100%; font-size: .8rem; color: var(--soft); }
#samples label.search { flex: 4 1 14rem; } #samples label.bound { flex: 1 1 5rem; min-width: 0; max-width: 10rem; }
#samples :is(input, select) { width: 100%; height: 2.2rem; margin: 0; padding: 0 .5rem; font: inherit; font-size: .9rem; color: var(--ink); background: var(--page); border: 1px solid var(--line); border-radius: 6px; }
#samples button { padding: 0; font: inherit; color: inherit; text-align: inherit; background: none; border: 0; cursor: pointer; }
#samples > .scroll { container-type: inline-size; }
#samples table { font-size: .9rem; } #samples > .scroll > table { margin-top: 0; } #samples [aria-busy="true"] { opacity: .6; transition: opacity 0s .2s; }
#samples thead button::after { content: " ↕"; opacity: .4; white-space: pre; }
#samples [aria-sort] { color: var(--ink); }
#samples [aria-sort="ascending"] button::after { content: " ↑"; opacity: 1; } #samples [aria-sort="descending"] button::after { content: " ↓"; opacity: 1; }
#samples > .scroll > table > * > tr > th:first-child { min-width: min(13rem, 28cqw); padding-left: .4rem; }
#samples [data-line] { cursor: pointer; scroll-margin: 3.1rem; } #samples [data-line]:is(:hover, :focus-within) { background: var(--page); }
#samples [data-line] button { margin-right: .4rem; padding-left: 1em; scroll-margin: 4.5rem; }
#samples [data-line] button::before { content: "▸" / ""; float: left; margin-left: -1em; color: var(--soft); }
#samples [data-line] [aria-expanded="true"] { font-weight: 700; } #samples [data-line] [aria-expanded="true"]::before { content: "▾" / ""; }
#samples [data-line] > .names { min-width: min(9rem, 30cqw); overflow-wrap: anywhere; } #samples [data-line] > .words { overflow: hidden; white-space: nowrap; text-overflow: ellipsis; } #samples [data-line] code { white-space: nowrap; }
#samples > .scroll > table > * > tr > .words { width: 36%; max-width: 0; padding-left: 1.2rem; } #samples thead th + th, #samples [data-line] .chip { white-space: nowrap; }
#samples[data-noun="pair"] > .scroll > table > * > tr > .words { width: 24%; }
#samples .opened > td { max-width: 0; padding: 0; overflow-wrap: anywhere; }
#samples .detail { position: sticky; left: 0; width: 100cqw; padding: 0 .4rem 1.2rem 1rem; font-size: .9rem; border-left: 3px solid var(--accent); }
@container (min-width: 44rem) { #samples .sample { display: grid; grid-template: auto 1fr / minmax(0, 1fr) minmax(0, 1fr); column-gap: 2rem; } #samples .sample > :nth-child(2) { grid-row: span 2; } }
@container (min-width: 56rem) { #samples[data-noun="sample"] .detail > .sides { grid-template-columns: 3fr 2fr; } } #samples .prose { max-height: 16rem; }
/* The count and any error stay in sight above the rows. */
#samples nav { position: sticky; top: 0; z-index: 1; display: flex; flex-wrap: wrap; gap: .4rem .5rem; align-items: center; min-height: 3.1rem; padding: .5rem 0; font-size: .9rem; background: var(--card); }
#samples [role="status"] { font-weight: 600; } #samples [role="status"]:empty { display: none; } #samples [role="alert"] { flex: 1 1 20rem; margin: 0; } #samples nav [data-turn="-1"] { margin-left: auto; }
#samples nav button { padding: .25rem .8rem; border: 1px solid var(--line); border-radius: 6px; } #samples nav [aria-disabled="true"] { opacity: .45; cursor: default; }
#samples .keys { margin-top: .5rem; font-size: .8rem; } #samples kbd { padding: 0 .3rem; font: inherit; border: 1px solid var(--line); border-radius: 4px; }
@media (max-width: 640px) { #samples > .scroll > table > * > tr > .words, #samples .keys { display: none; } #samples .detail { padding-left: .6rem; } }
`;

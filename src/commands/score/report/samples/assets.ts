import { select } from "./select.js";

export const TABLE_STYLE = `
#samples form { display: flex; flex-wrap: wrap; gap: .5rem .6rem; margin-top: .75rem; }
#samples label { display: grid; grid-template-columns: minmax(0, 1fr); flex: 1 1 8rem; gap: .15rem; min-width: 0; font-size: .8rem; color: var(--soft); }
#samples label.search { flex: 4 1 14rem; } #samples label.bound { flex: 1 1 5rem; max-width: 10rem; }
#samples :is(input, select) { width: 100%; height: 2.2rem; margin: 0; padding: 0 .5rem; font: inherit; font-size: .9rem; color: var(--ink); background: var(--page); border: 1px solid var(--line); border-radius: 6px; }
#samples button { padding: 0; font: inherit; color: inherit; text-align: inherit; background: none; border: 0; cursor: pointer; }
#samples > .scroll { container-type: inline-size; }
#samples table { font-size: .9rem; } #samples [aria-busy="true"] { opacity: .6; transition: opacity 0s .2s; }
#samples thead button::after { content: " ↕"; opacity: .4; white-space: pre; }
#samples [aria-sort] { color: var(--ink); }
#samples [aria-sort="ascending"] button::after { content: " ↑"; opacity: 1; } #samples [aria-sort="descending"] button::after { content: " ↓"; opacity: 1; }
#samples tr > th:first-child { min-width: min(13rem, 36cqw); padding-left: .4rem; }
#samples [data-line] { cursor: pointer; } #samples [data-line]:is(:hover, :focus-within) { background: var(--page); }
#samples [data-line] button { margin-right: .4rem; padding-left: 1em; text-indent: -1em; scroll-margin: 4rem; }
#samples [data-line] button::before { content: "▸" / ""; display: inline-block; width: 1em; text-indent: 0; color: var(--soft); }
#samples [data-line] [aria-expanded="true"] { font-weight: 700; } #samples [data-line] [aria-expanded="true"]::before { content: "▾" / ""; }
#samples td.names { max-width: 14rem; } #samples td:is(.names, .words) { overflow: hidden; white-space: nowrap; text-overflow: ellipsis; }
#samples .words { width: 45%; max-width: 0; padding-left: 1.2rem; } #samples thead th + th, #samples [data-line] .chip { white-space: nowrap; }
#samples .opened > td { max-width: 0; padding: 0; overflow-wrap: anywhere; }
#samples .detail { position: sticky; left: 0; width: 100cqw; padding: 0 .4rem 1.2rem 1rem; font-size: .9rem; border-left: 3px solid var(--accent); }
@container (min-width: 56rem) { #samples .sides { grid-template-columns: 3fr 2fr; } } #samples .prose { max-height: 16rem; }
#samples nav { display: flex; flex-wrap: wrap; gap: .5rem; align-items: center; font-size: .9rem; } #samples nav span { flex: 1 1 10rem; color: var(--soft); }
#samples nav button { padding: .25rem .8rem; border: 1px solid var(--line); border-radius: 6px; } #samples nav [aria-disabled="true"] { opacity: .45; cursor: default; }
#samples .keys { margin-top: .5rem; font-size: .8rem; } #samples kbd { padding: 0 .3rem; font: inherit; border: 1px solid var(--line); border-radius: 4px; }
@media (max-width: 640px) { #samples :is(.words, .keys) { display: none; } #samples .detail { padding-left: .6rem; } #samples td.names { max-width: 6rem; } }
`;

/** Both sources give markup that Assize rendered, in which users' text is escaped. */
const SOURCES = `
function embeddedSource() {
  const select = ${select};
  const templates = new Map();
  const entries = [...section.querySelectorAll("template")].map((template) => {
    const entry = JSON.parse(template.dataset.entry);
    templates.set(entry.line, template.content);
    return entry;
  });
  const markupOf = (line, part) => templates.get(Number(line)).querySelector(part).outerHTML;
  return {
    async rows(query) {
      const { entries: chosen, ...place } = select(entries, query);
      return { ...place, total: entries.length, html: chosen.map(({ line }) => markupOf(line, "tr")).join("") };
    },
    detail: async (line) => markupOf(line, ".detail"),
  };
}

function liveSource({ base, stamp }) {
  async function get(path, query) {
    const reply = await fetch(base + path + "?" + new URLSearchParams({ ...query, stamp })).catch(() => {
      throw new Error("The server does not answer. Start assize view again.");
    });
    if (!reply.ok) throw new Error(await reply.text());
    return reply;
  }
  return {
    rows: async (query) => (await get("/samples", query)).json(),
    detail: async (line) => (await get("/samples/" + line)).text(),
  };
}
`;

const TABLE = `
const source = section.dataset.base ? liveSource(section.dataset) : embeddedSource();
const [form, body, status] = ["form", "tbody", "[role=status]"].map((part) => section.querySelector(part));
const [previous, next] = section.querySelectorAll("[data-turn]");
const openers = () => [...body.querySelectorAll("[data-line] button")];
const number = (n) => n.toLocaleString("en-US");
let place = { page: 1, pages: 1 };
let sorting = {};
let wanted;
let loading = Promise.resolve();

// One request at a time, so that fast typing asks only for the latest.
function show(page = 1) {
  const query = { ...Object.fromEntries(new FormData(form)), ...sorting, page };
  wanted = query;
  body.ariaBusy = "true";
  loading = loading.then(async () => {
    if (wanted !== query) return;
    try {
      draw(await source.rows(query));
    } catch (error) {
      status.textContent = error.message;
    }
    if (wanted === query) body.ariaBusy = "false";
  });
  return loading;
}

function draw({ html, matches, total, page, pages }) {
  place = { page, pages };
  body.innerHTML = html;
  const counted = (matches < total ? number(matches) + " of " : "") + number(total) + (total === 1 ? " sample" : " samples");
  status.textContent = counted + (pages > 1 ? " · page " + number(page) + " of " + number(pages) : "");
  previous.hidden = next.hidden = pages === 1;
  previous.ariaDisabled = String(page === 1);
  next.ariaDisabled = String(page === pages);
}

async function turn(step) {
  const page = place.page + step;
  if (page < 1 || page > place.pages) return false;
  await show(page);
  return true;
}

function sortBy(button) {
  const heading = button.parentElement;
  const order = { null: "ascending", ascending: "descending" }[heading.ariaSort];
  for (const other of heading.parentElement.children) other.ariaSort = null;
  heading.ariaSort = order ?? null;
  sorting = order ? { sort: button.dataset.sort, order } : {};
  show();
}

async function toggle(row) {
  const opener = row.querySelector("button");
  const wasOpen = opener.ariaExpanded === "true";
  opener.ariaExpanded = String(!wasOpen);
  opener.focus({ preventScroll: !wasOpen });
  if (wasOpen) return row.nextElementSibling.remove();
  const opened = body.insertRow(row.sectionRowIndex + 1);
  const cell = opened.insertCell();
  opened.className = "opened";
  cell.colSpan = [...row.cells].filter((each) => each.offsetWidth > 0).length;
  try {
    cell.innerHTML = await source.detail(row.dataset.line);
  } catch (error) {
    cell.textContent = error.message;
  }
  if (opened.getBoundingClientRect().top > innerHeight * 0.6) opener.scrollIntoView();
}

function rowAround(element) {
  return element.closest(".opened")?.previousElementSibling ?? element.closest("[data-line]");
}

async function move(step) {
  await loading;
  const at = openers().indexOf(rowAround(document.activeElement)?.querySelector("button"));
  const neighbour = openers()[at < 0 ? 0 : at + step];
  if (neighbour) neighbour.focus();
  else if (await turn(step)) openers().at(step > 0 ? 0 : -1)?.focus();
}

function actionFor({ key, target }) {
  const row = rowAround(target);
  const { search } = form.elements;
  if (target === search && (key === "ArrowDown" || key === "Enter")) return () => move(1);
  if (target.matches("input, select, textarea")) return key === "Escape" && !target.value && (() => target.blur());
  if (key === "/") return () => { search.focus(); search.select(); };
  if (key === "j" || key === "k") return () => move(key === "j" ? 1 : -1);
  if (key === "Escape") return row?.querySelector("[aria-expanded=true]") && (() => toggle(row));
  // Anywhere else, the arrows scroll.
  if (!target.closest("[data-line]")) return undefined;
  if (key === "ArrowDown" || key === "ArrowUp") return () => move(key === "ArrowDown" ? 1 : -1);
  if (key === "ArrowRight" || key === "ArrowLeft")
    return async () => (await turn(key === "ArrowRight" ? 1 : -1)) && openers()[0]?.focus();
}

document.addEventListener("keydown", (event) => {
  const action = !(event.ctrlKey || event.metaKey || event.altKey) && actionFor(event);
  if (!action) return;
  event.preventDefault();
  action();
});
form.addEventListener("input", () => show());
form.addEventListener("submit", (event) => event.preventDefault());
section.addEventListener("click", ({ target }) => {
  if (target.dataset.sort) sortBy(target);
  else if (target.dataset.turn) turn(Number(target.dataset.turn));
  else if (target.closest("[data-line]") && (target.matches("button") || getSelection().isCollapsed)) toggle(rowAround(target));
});
show();
`;

export const TABLE_SCRIPT = `{
const section = document.getElementById("samples");
${SOURCES}${TABLE}}`;

/** The script of the table of samples. The address holds its state, so that a link or a reload brings the same view. */
import { readQuery, select } from "./select.js";

/** Both sources give markup that Assize rendered, in which users' text is escaped. */
const SOURCES = `
function embeddedSource() {
  const [readQuery, select] = [${readQuery}, ${select}];
  const templates = new Map();
  const entries = [...section.querySelectorAll("template")].map((template) => {
    const entry = JSON.parse(template.dataset.entry);
    templates.set(entry.line, template.content);
    return entry;
  });
  const markupOf = (line, part) => templates.get(Number(line)).querySelector(part).outerHTML;
  return {
    async rows(query) {
      const { entries: chosen, ...place } = select(entries, readQuery(query));
      return { ...place, total: entries.length, html: chosen.map(({ line }) => markupOf(line, "tr")).join("") };
    },
    detail: async (line) => markupOf(line, ".detail"),
    lacks: (line) => "This file does not hold sample " + line + ". assize view has all samples of its folder.",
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
    rows: async (query) => (await get("/samples", { ...query, wait: 300, early: section.dataset.early ?? "" })).json(),
    whole: async () => (await get("/samples/whole-report")).text(),
    detail: async (line) => (await get("/samples/" + line)).text(),
    lacks: (line) => "This run has no sample " + line + ".",
  };
}
`;

const ROWS = `
const source = section.dataset.base ? liveSource(section.dataset) : embeddedSource();
const [form, body, status, problem, reset] = ["form", "tbody", "[role=status]", "[role=alert]", "[data-reset]"].map((part) => section.querySelector(part));
const [previous, next] = section.querySelectorAll("[data-turn]");
const rows = () => [...body.querySelectorAll("[data-line]")];
const number = (n) => n.toLocaleString("en-US");
let place = { page: 1, pages: 1 };
let sorting = {};
let opened = new Set();
let wanted;
let loading = Promise.resolve();

// The first metric is chosen from the start, and narrows nothing.
const filters = () => [...new FormData(form)].filter(([name, value]) => value && !(name === "metric" && value === "0"));

// One request at a time, so that fast typing asks only for the latest.
function show(page = 1, only = {}) {
  const query = { ...Object.fromEntries(filters()), ...sorting, ...only, page };
  wanted = query;
  body.ariaBusy = "true";
  loading = loading.then(async () => {
    if (wanted !== query) return;
    try {
      // A long search answers with what it has so far, and goes on when it is asked again.
      do await draw(await source.rows(query));
      while (place.isGrowing && wanted === query);
    } catch (error) {
      complain(error.message);
    }
    if (wanted === query) body.ariaBusy = "false";
  });
  return loading;
}

function complain(message) {
  problem.textContent = message;
  problem.hidden = !message;
  if (message) status.textContent = body.textContent = "";
  if (message) previous.hidden = next.hidden = true;
}

async function draw({ html, matches, total, page, pages, searched }) {
  const isDrawn = place.isGrowing && place.html === html && problem.hidden;
  place = { page, pages, html, isGrowing: searched !== undefined };
  complain("");
  if (!isDrawn) body.innerHTML = html;
  const all = number(total) + " " + section.dataset.noun + (total === 1 ? "" : "s");
  const counted = matches === total ? all : (matches === 0 ? "None" : number(matches)) + " of " + all;
  status.textContent = counted + (pages > 1 ? " · page " + number(page) + " of " + number(pages) : "");
  if (place.isGrowing) status.textContent = number(matches) + " so far, with " + Math.floor(100 * searched) + "% searched…";
  reset.hidden = matches === total && filters().length === 0;
  previous.hidden = next.hidden = pages === 1;
  previous.ariaDisabled = String(page === 1);
  next.ariaDisabled = String(page === pages);
  for (const button of section.querySelectorAll("[data-sort]"))
    button.parentElement.ariaSort = button.dataset.sort === sorting.sort ? sorting.order : null;
  if (isDrawn) return;
  const kept = rows().filter((row) => opened.has(row.dataset.line));
  opened = new Set();
  await Promise.all(kept.map(open));
}

async function open(row) {
  opened.add(row.dataset.line);
  row.querySelector("button").ariaExpanded = "true";
  const added = body.insertRow(row.sectionRowIndex + 1);
  const cell = added.insertCell();
  added.className = "opened";
  cell.colSpan = [...row.cells].filter((each) => each.offsetWidth > 0).length;
  try {
    cell.innerHTML = await source.detail(row.dataset.line);
  } catch (error) {
    cell.append(Object.assign(document.createElement("p"), { className: "notice bad", textContent: error.message }));
  }
}

async function toggle(row) {
  const opener = row.querySelector("button");
  const wasOpen = opened.delete(row.dataset.line);
  opener.focus({ preventScroll: !wasOpen });
  if (wasOpen) {
    opener.ariaExpanded = "false";
    row.nextElementSibling.remove();
    return remember();
  }
  const opening = open(row);
  remember();
  await opening;
  if (row.getBoundingClientRect().bottom > innerHeight * 0.6) row.scrollIntoView();
}

function change(page) {
  // If the page got shorter, the filters would move away under the pointer.
  section.style.minHeight = Math.min(innerHeight, section.offsetHeight) + "px";
  return show(page).then(remember);
}

async function turn(step) {
  const page = place.page + step;
  if (page < 1 || page > place.pages) return false;
  await change(page);
  if (form.getBoundingClientRect().bottom < 0) form.scrollIntoView();
  return true;
}

function sortBy(sort) {
  const order = sort === sorting.sort ? { ascending: "descending" }[sorting.order] : "ascending";
  sorting = order ? { sort, order } : {};
  change();
}
`;

const ADDRESS = `
function remember() {
  const page = place.page > 1 ? [["page", place.page]] : [];
  const state = new URLSearchParams([...filters(), ...Object.entries(sorting), ...page, ...[...opened].map((line) => ["sample", line])]);
  history.replaceState(null, "", state.size > 0 ? "#" + state : location.pathname + location.search);
}

function fill(state) {
  form.reset();
  for (const field of form.elements) {
    const value = state.get(field.name);
    if (!value) continue;
    if (field.options && ![...field.options].some((option) => option.value === value)) field.add(new Option(value));
    field.value = value;
  }
}

async function follow() {
  const state = new URLSearchParams(location.hash.slice(1));
  // A link to another part of the page leaves the table as it is.
  const isOurs = [...state.values()].some(Boolean);
  if (!isOurs && wanted && location.hash) return;
  fill(state);
  sorting = state.get("sort") ? { sort: state.get("sort"), order: state.get("order") === "descending" ? "descending" : "ascending" } : {};
  const lines = state.getAll("sample").filter(Boolean);
  const [line] = lines;
  opened = new Set(lines);
  await show(Number(state.get("page")) || 1);
  // A sample that is not on that page is shown alone.
  if (line && !opened.has(line) && problem.hidden) {
    form.reset();
    opened = new Set([line]);
    await show(1, { line });
    if (!opened.has(line) && problem.hidden) complain(source.lacks(line));
  }
  const opener = body.querySelector("[aria-expanded=true]");
  if (isOurs) (opener?.closest("tr") ?? section).scrollIntoView();
  opener?.focus({ preventScroll: true });
}
`;

const CONTROLS = `
function rowAround(element) {
  return element.closest(".opened")?.previousElementSibling ?? element.closest("[data-line]");
}

async function move(step) {
  await loading;
  const at = rows().indexOf(rowAround(document.activeElement));
  const row = rows()[at < 0 ? 0 : at + step] ?? ((await turn(step)) ? rows().at(step > 0 ? 0 : -1) : undefined);
  row?.querySelector("button").focus();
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
    return async () => (await turn(key === "ArrowRight" ? 1 : -1)) && body.querySelector("button")?.focus();
}

document.addEventListener("keydown", (event) => {
  const action = !(event.ctrlKey || event.metaKey || event.altKey) && actionFor(event);
  if (!action) return;
  event.preventDefault();
  action();
});
form.addEventListener("input", () => change());
form.addEventListener("submit", (event) => event.preventDefault());
reset.addEventListener("click", () => {
  form.reset();
  change();
});
section.addEventListener("click", ({ target }) => {
  if (target.dataset.sort) sortBy(target.dataset.sort);
  else if (target.dataset.turn) turn(Number(target.dataset.turn));
  else if (target.closest("[data-line]") && (target.matches("button") || getSelection().isCollapsed)) toggle(rowAround(target));
});
addEventListener("hashchange", follow);
// A link to the address that is shown already changes no hash.
document.addEventListener("click", ({ target }) => target.closest("a")?.href === location.href && follow());
follow();
`;

/** The early page of a large run takes in the rest, and leaves the search and the rows as they are if it can. */
const COMPLETION = `
function takeAround(own, fresh, side) {
  const step = side === "before" ? "previousSibling" : "nextSibling";
  while (own[step]) own[step].remove();
  const others = [];
  for (let node = fresh[step]; node; node = node[step]) others.unshift(node);
  for (const node of others) own[side](node);
}

async function complete() {
  const fresh = new DOMParser().parseFromString(await source.whole(), "text/html").getElementById("samples");
  const state = new FormData(form);
  const [head, freshHead] = [section, fresh].map((each) => each.querySelector("thead"));
  delete section.dataset.early;
  takeAround(section, fresh, "before");
  takeAround(section, fresh, "after");
  takeAround(form, fresh.querySelector("form"), "before");
  takeAround(form.querySelector(".search"), fresh.querySelector(".search"), "after");
  fill(state);
  if (head.textContent === freshHead.textContent) return;
  head.replaceWith(freshHead);
  body.textContent = place.html = "";
  show(wanted.page, wanted);
}

if (section.dataset.early) complete().catch((error) => loading.then(() => complain(error.message)));
`;

export const TABLE_SCRIPT = `{
const section = document.getElementById("samples");
${SOURCES}${ROWS}${ADDRESS}${CONTROLS}${COMPLETION}}`;

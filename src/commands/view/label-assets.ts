export const LABEL_STYLE = `
body { max-width: 92rem; padding: 0 1rem 2rem; }
.desk { position: sticky; top: 0; z-index: 1; padding: .7rem 0; background: var(--page); border-bottom: 1px solid var(--line); }
.where { display: flex; flex-wrap: wrap; gap: .2rem 1rem; align-items: baseline; } .where h1 { font-size: 1.15rem; }
.where nav { display: flex; gap: 1rem; margin-left: auto; } nav a { text-decoration: none; }
progress { width: 8rem; height: .5rem; accent-color: var(--accent); }
.choices { display: flex; flex-wrap: wrap; gap: .4rem; margin-top: .5rem; }
button { flex: 1 1 7rem; padding: .4rem .6rem; font: inherit; font-size: .85rem; line-height: 1.3; text-align: left; color: inherit;
  background: var(--card); border: 1px solid var(--line); border-radius: 8px; cursor: pointer; }
button:hover { border-color: var(--accent); } button.reject { flex-grow: 0; }
button[aria-pressed="true"] { border-color: var(--accent); box-shadow: inset 0 0 0 1px var(--accent); }
kbd { padding: 0 .35rem; font: 600 .85rem ui-monospace, monospace; color: var(--ink); background: var(--page); border: 1px solid var(--line); border-radius: 4px; }
#trouble:empty { display: none; }
.sides { display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)); gap: 0 1rem; align-items: start; }
section h2 { margin-bottom: .5rem; font-size: 1rem; } .sides pre { max-height: none; }
.code { grid-template-columns: minmax(0, 1fr); white-space: pre-wrap; }
.home { max-width: 48rem; margin: 2rem auto; }
@media (max-width: 800px) { .sides { display: block; } .desk { position: static; } }
`;

/**
 * The page moves on only when the server has saved the decision, and one key press decides one sample. When the run is
 * replaced it puts the code away and waits: a key that was meant for the old code must not fall on the new.
 */
export const LABEL_SCRIPT = `
const desk = document.querySelector(".desk");
const trouble = document.querySelector("#trouble");
let isSaving = false;
async function save(value) {
  if (isSaving) return;
  isSaving = true;
  try {
    const reply = await fetch(desk.dataset.saveTo, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify({ key: desk.dataset.sample, question: desk.dataset.question, label: value === "reject" ? null : Number(value) }),
    });
    const { next, error } = await reply.json();
    if (reply.ok) return location.assign(next);
    trouble.textContent = "Not saved. " + error;
  } catch {
    trouble.textContent = "Not saved: the server does not answer. Start assize view again, then repeat your choice.";
  }
  isSaving = false;
}
const { stamp, base } = document.querySelector("main").dataset;
async function watchRun() {
  const now = await fetch(base + "/stamp").then((reply) => (reply.ok ? reply.text() : stamp), () => stamp);
  if (now === stamp || isSaving) return setTimeout(watchRun, 1000);
  if (!desk) return location.reload();
  isSaving = true;
  for (const stale of document.querySelectorAll(".sides, .choices, .where, .desk > .soft")) stale.remove();
  const link = Object.assign(document.createElement("a"), { href: base, textContent: "Go on with the new run" });
  link.setAttribute("aria-keyshortcuts", "Enter");
  trouble.replaceChildren("The run has changed. Your labels are kept. ", link, " (Enter).");
}
if (stamp) watchRun();
for (const button of document.querySelectorAll("button")) button.addEventListener("click", () => save(button.value));
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  const key = event.key.toLowerCase();
  const target = [...document.querySelectorAll("[aria-keyshortcuts]")].find((each) =>
    each.getAttribute("aria-keyshortcuts").toLowerCase().split(" ").includes(key));
  if (target) target.click();
  else if (trouble && !isSaving && /^\\d$/.test(key)) trouble.textContent = key + " is not among the choices. " + desk.dataset.hint;
});
`;

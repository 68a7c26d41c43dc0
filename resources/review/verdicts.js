// Keeps the reviewer's verdicts, and downloads and loads them.
"use strict";

const byId = (id) => document.getElementById(id);
const verdictNames = { accept: "Accepted", flag: "Flagged", exclude: "Excluded" };
const prefix = "chunkscope:1:";
const reviewerKey = "chunkscope:reviewer";

// One stored item for each chunk, so that two tabs do not overwrite each other's work.
const keyOf = (documentKey, place) => `${prefix}${documentKey}:${place}`;
// Is set while a document has verdicts that are in no downloaded file.
const unsentKeyOf = (documentKey) => `chunkscope:unsent:${documentKey}`;
// What the browser would not store. It lasts as long as the tab.
const unstored = new Map();
// Whether verdicts were given in this tab since its last download.
let hasChanged = false;
// What index.js gives to start().
let page = null;
let messageTimer = 0;

function say(text, lasting = false) {
  Object.assign(byId("message"), { textContent: text, hidden: false });
  clearTimeout(messageTimer);
  if (!lasting) messageTimer = setTimeout(() => (byId("message").hidden = true), 6000);
}

function recall(key) {
  if (unstored.has(key)) return unstored.get(key);
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

function storedKeys() {
  try {
    return new Set([...unstored.keys(), ...Object.keys(localStorage)]);
  } catch {
    return new Set(unstored.keys());
  }
}

function store(key, value) {
  try {
    if (value) localStorage.setItem(key, JSON.stringify(value));
    else localStorage.removeItem(key);
    unstored.delete(key);
  } catch {
    unstored.set(key, value);
    say("This browser is not keeping your work. Download your review before you close the tab.", true);
  }
}

function drawProgress(bar, entries, total) {
  bar.replaceChildren();
  for (const verdict of Object.keys(verdictNames)) {
    const part = bar.appendChild(document.createElement("i"));
    part.className = verdict;
    part.style.width = `${(100 * entries.filter((entry) => entry.verdict === verdict).length) / total}%`;
  }
  return `${entries.filter((entry) => entry.verdict).length.toLocaleString("en")} of ${total.toLocaleString("en")}`;
}

function drawReminder() {
  const isUnsent = page.documentKeys.some((key) => recall(unsentKeyOf(key)));
  byId("download").classList.toggle("primary", isUnsent);
  byId("download").textContent = isUnsent ? "Download review ●" : "Download review";
  byId("download").title = isUnsent ? "You have verdicts that you have not downloaded yet" : "Save your verdicts and notes as a file to send back";
  return isUnsent;
}

function noteChange(documentKey) {
  hasChanged = true;
  if (recall(unsentKeyOf(documentKey))) return;
  store(unsentKeyOf(documentKey), true);
  drawReminder();
}

function download() {
  const entries = page.entries();
  const reviewer = byId("reviewer").value.trim();
  if (entries.length === 0) return say("There is nothing to download yet. Give a chunk a verdict or a note.");
  if (!reviewer) {
    byId("reviewer").focus();
    return say("Type your name first, so that your verdicts can be told from others'.");
  }
  const review = { kind: "chunkscope-review", format: 1, reviewer, verdicts: entries };
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([JSON.stringify(review, null, 1) + "\n"], { type: "application/json" }));
  link.download = `${document.body.dataset.name}.${reviewer}.review.json`.replace(/[\\/:*?"<>|\s]+/g, "-");
  link.click();
  hasChanged = false;
  page.documentKeys.forEach((key) => recall(unsentKeyOf(key)) && store(unsentKeyOf(key), null));
  drawReminder();
  say("Send the downloaded file back to whoever gave you this page.");
}

async function load(file) {
  const review = await file.text().then(JSON.parse).catch(() => null);
  if (review?.kind !== "chunkscope-review" || review.format !== 1 || !Array.isArray(review.verdicts))
    return say(`${file.name} is not a review from a page like this. Choose a file that “Download review” saved.`);
  if (page.entries().length > 0 && !confirm("Where this page and the file both have a verdict, the file's will replace yours."))
    return;
  let loaded = 0;
  for (const entry of review.verdicts) {
    const key = entry && page.keyFor(entry);
    if (!key) continue;
    const verdict = Object.hasOwn(verdictNames, entry.verdict) ? entry.verdict : "";
    store(key, { ...entry, verdict, note: String(entry.note ?? "") });
    ++loaded;
  }
  byId("reviewer").value ||= review.reviewer ?? "";
  store(reviewerKey, byId("reviewer").value);
  page.refresh();
  const others = review.verdicts.length - loaded;
  say(`Loaded ${loaded} of ${review.verdicts.length}.${others ? " The others are for chunks that are not here." : ""}`);
}

function start(given) {
  page = given;
  const refresh = () => {
    if (document.activeElement !== byId("reviewer")) byId("reviewer").value = recall(reviewerKey) ?? "";
    page.refresh();
    drawReminder();
  };
  byId("reviewer").addEventListener("input", (event) => store(reviewerKey, event.target.value));
  byId("reviewer").addEventListener("keydown", (event) => event.key === "Enter" && hasChanged && download());
  byId("download").addEventListener("click", download);
  byId("load").addEventListener("click", () => byId("file").click());
  byId("file").addEventListener("change", async ({ target }) => {
    if (target.files.length > 0) await load(target.files[0]);
    target.value = "";
  });
  addEventListener("storage", refresh);
  addEventListener("pageshow", (event) => event.persisted && refresh());
  addEventListener("beforeunload", (event) => hasChanged && (page.isAlone || unstored.size > 0) && event.preventDefault());
  addEventListener("beforeprint", () => {
    const reviewer = byId("reviewer").value.trim();
    byId("signature").textContent = [reviewer, byId("tally").textContent, byId("shown")?.textContent].filter(Boolean).join(" · ");
  });
  document.body.classList.add("live");
  byId("reviewer").value = recall(reviewerKey) ?? "";
  page.open();
  if (drawReminder()) say("Welcome back. Your verdicts are still here, and you have not downloaded them yet.");
}

// The page as a whole: its documents, which of them is shown, and the progress on each. A page holds one document, or
// an overview with all documents in templates, or an overview that links to a file for each.

const overview = byId("overview");
const documents = (overview ? [...overview.querySelectorAll("tr[data-key]")] : [byId("document")]).map((element) => {
  const { key, name } = element.dataset;
  const link = overview && element.querySelector("a").getAttribute("href");
  const template = link?.startsWith("#") ? byId(`of-${link.slice(1)}`) : null;
  const markup = overview ? template?.content : element;
  // Unknown for a document in a file of its own.
  const places = markup && new Set([...markup.querySelectorAll(".chunk")].map((chunk) => chunk.dataset.place));
  return { key, name, element, link, template, places, total: places?.size ?? Number(element.dataset.chunks) };
});
const documentNamed = new Map(documents.map((each) => [each.name, each]));
const lastDocumentKey = `chunkscope:last:${documents[0]?.key}:${documents.length}`;

function entriesByDocument() {
  const found = new Map(documents.map(({ key }) => [key, []]));
  for (const key of storedKeys()) {
    const entry = key.startsWith(prefix) && recall(key);
    const owner = entry && documentNamed.get(entry.doc_id);
    if (owner && key === keyOf(owner.key, entry.place) && (owner.places?.has(entry.place) ?? true)) found.get(owner.key).push(entry);
  }
  found.forEach((entries) => entries.sort((a, b) => a.index - b.index));
  return found;
}

// The first document from `from` on, and then from the start, that has chunks without a verdict.
function nextUnfinished(found, from) {
  const inOrder = [...documents.slice(from), ...documents.slice(0, from)];
  return inOrder.find(({ key, total }) => found.get(key).filter((entry) => entry.verdict).length < total);
}

function setLink(link, target, text) {
  link.hidden = !target;
  if (target) Object.assign(link, { href: target.link, textContent: `${text}: ${target.name} →` });
}

function drawOverview() {
  const found = entriesByDocument();
  for (const { element, key, total } of documents) {
    const [bar, words] = element.lastElementChild.children;
    words.textContent = drawProgress(bar, found.get(key), total);
  }
  const all = [...found.values()].flat();
  byId("tally").textContent = `${drawProgress(byId("progress"), all, documents.reduce((sum, { total }) => sum + total, 0))} reviewed`;
  setLink(byId("resume"), nextUnfinished(found, 0), all.length > 0 ? "Go on with" : "Start with");
  byId("apart").hidden = documents.every(({ template }) => template);
}

// Shows the document that the address names, or else the overview.
function navigate() {
  const at = documents.findIndex(({ link }) => link === location.hash);
  const shown = documents[at];
  closeDocument();
  overview.hidden = byId("task").hidden = Boolean(shown);
  byId("back").hidden = !shown;
  byId("name").textContent = shown?.name ?? document.body.dataset.name;
  scrollTo(0, 0);
  if (shown || recall(lastDocumentKey)) store(lastDocumentKey, shown?.link);
  if (!shown) return drawOverview();
  overview.after(shown.template.content.cloneNode(true));
  const next = nextUnfinished(entriesByDocument(), at + 1);
  setLink(byId("onward"), next === shown ? null : next, "Next document");
  openDocument();
}

start({
  documentKeys: documents.map(({ key }) => key),
  entries: () => [...entriesByDocument().values()].flat(),
  keyFor(entry) {
    const owner = documentNamed.get(entry.doc_id);
    return owner && (owner.places?.has(entry.place) ?? owner.key === entry.set) ? keyOf(owner.key, entry.place) : null;
  },
  // From one file of a folder to another, the reviewer has not left the review.
  isAlone: overview ? documents.every(({ template }) => template) : byId("back").hidden,
  refresh: () => (byId("document") ? refreshDocument() : drawOverview()),
  open() {
    if (!overview) {
      setLink(byId("onward"), byId("back").hidden ? null : { link: "index.html", name: "all documents" }, "Choose the next");
      return openDocument();
    }
    if (!location.hash && recall(lastDocumentKey)) history.replaceState(null, "", recall(lastDocumentKey));
    addEventListener("hashchange", navigate);
    navigate();
  },
});

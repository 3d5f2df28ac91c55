// The assessor's decisions: in memory, in the browser's storage, and in saved files.
//
// Each decision has a storage key of its own, under the page's path. So another grid never sees it,
// and another tab never writes over the rest. What no file holds yet survives a rerun to that path.

const STORAGE_PREFIX = `spacy-proto/vetting/${DATA.decisions.schema}/${JSON.stringify(location.pathname)}/`;
const OWN_SCRIPT = document.currentScript;
const SIDES = { contradiction: "contradictions", claim: "claims", lead: "leads" };

/** The empty decision on each cell and quote of this page, by its key. */
const SUBJECTS = new Map();
for (const { general_id: id, title, text, findings } of DATA.requirements) {
  const requirement = [title, text].filter(Boolean).join(". ");
  findings.forEach((finding, index) => {
    const cell = { product: DATA.products[index].product, catalogue: DATA.catalogue, id, requirement };
    SUBJECTS.set(finding.key, cell);
    for (const [side, list] of Object.entries(SIDES)) {
      for (const { key, also, cells, verdict, remark, ...quote } of finding[list]) SUBJECTS.set(key, { ...cell, side, quote });
    }
  });
}

/** The same rule as `decided_status` in vetting/decisions.py. `quotes` are [side, verdict]. */
function decidedStatus(machine, chosen, quotes) {
  if (chosen || machine === "not_applicable" || !quotes.some(([, verdict]) => verdict)) return chosen || machine;
  const counted = new Set(quotes.map(([side, verdict]) => verdict || side));
  if (counted.has("claim")) return counted.has("contradiction") ? "conflicting" : "claimed";
  if (counted.has("contradiction")) return "contradicted";
  return counted.has("lead") ? "possible" : "no_evidence";
}

function statusOf(finding, chosen = decisions.get(finding.key).verdict) {
  const quotes = Object.entries(SIDES).flatMap(([side, list]) => finding[list].map(({ key }) => [side, decisions.get(key).verdict]));
  return decidedStatus(finding.machine, chosen, quotes);
}

const decisions = {
  written: new Map(DATA.decisions.decisions.map((each) => [each.key, each])),
  /** {decision, run, inFile} by key. An undone decision stays, to hide the one that the page came with. */
  edits: new Map(),
  unstored: new Set(),
  canStore: true,

  get(key) {
    return this.edits.get(key)?.decision ?? this.written.get(key) ?? {};
  },

  /** Those that have no cell or quote here are flagged. */
  all() {
    const keys = new Set([...this.written.keys(), ...this.edits.keys()]);
    return [...keys].map((key) => this.get(key)).filter(({ verdict, remark }) => verdict || remark)
      .map((each) => ({ ...each, flag: SUBJECTS.has(each.key) ? null : each.flag ?? "quote_gone" }));
  },

  change(key, changes) {
    this.sync();
    this.keep(key, { decision: { ...this.get(key), ...SUBJECTS.get(key), key, ...changes }, inFile: false });
  },

  keep(key, edit) {
    this.edits.set(key, { ...edit, run: DATA.run });
    try {
      localStorage.setItem(STORAGE_PREFIX + key, JSON.stringify(this.edits.get(key)));
      this.unstored.delete(key);
    } catch {
      this.unstored.add(key);
    }
  },

  /** Takes in what other tabs have stored, and stores again what has been wiped. */
  sync() {
    let stored = new Map();
    try {
      stored = new Map(Object.entries(localStorage).filter(([name]) => name.startsWith(STORAGE_PREFIX))
        .map(([name, text]) => [name.slice(STORAGE_PREFIX.length), text]));
    } catch {
      this.canStore = false;
    }
    for (const [key, text] of stored) {
      const edit = parseEdit(text, key);
      const isOurs = SUBJECTS.has(key.split("/")[0]) || this.written.has(key);
      // What an earlier run's page has saved comes back through --decisions, perhaps changed since.
      if (edit && isOurs && !this.unstored.has(key) && (edit.run === DATA.run || !edit.inFile)) this.edits.set(key, edit);
    }
    for (const [key, edit] of this.edits) if (!stored.has(key)) this.keep(key, edit);
  },

  unsaved() {
    return [...this.edits].filter(([, { inFile }]) => !inFile).map(([key]) => key);
  },

  /** Downloads the text that `write` makes of the decisions file. */
  save(suffix, type, write) {
    this.sync();
    const text = write({ ...DATA.decisions, source: null, decisions: this.all() });
    const stem = decodeURIComponent(fileName(location.pathname)).replace(/(-decided)?( ?\(\d+\))?\.html?$/i, "") || "grid";
    download(stem + suffix, text, type);
    for (const key of this.unsaved()) this.keep(key, { ...this.edits.get(key), inFile: true });
  },

  saveFile() {
    this.save("-decisions.json", "application/json", (file) => `${JSON.stringify(file, null, 1)}\n`);
  },

  /** The script and the style are copied as they are, so the page's policy still allows them. */
  savePage() {
    this.save("-decided.html", "text/html", (file) => {
      const data = JSON.stringify({ ...DATA, run: `${Date.now()}`, decisions: file }).replaceAll("<", "\\u003c");
      const own = [document.querySelector("noscript"), document.getElementById("data"), OWN_SCRIPT].map((node) => node.cloneNode(true));
      own[1].textContent = data;
      return `<!DOCTYPE html>\n<html lang="en">\n${document.head.outerHTML}\n${el("body", own).outerHTML}\n</html>\n`;
    });
  },
};

function parseEdit(text, key) {
  try {
    const edit = JSON.parse(text);
    return edit.decision.key === key ? edit : null;
  } catch {
    return null;
  }
}

decisions.sync();

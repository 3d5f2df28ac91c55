// Each person's answers, in memory and in the browser's storage.
//
// An answer has a storage key of its own, under the page and the person. So other pages, other
// people and other tabs, which may all share the storage, never write over it.

const PREFIX = `spacy-proto/review/${DATA.schema}/${DATA.id}/`;
const ROW_IDS = new Set(DATA.rows.map(({ id }) => id));
const LABELS = new Set(DATA.labels.map(({ name }) => name));

const tidyName = (name) => name.trim().replace(/\s+/g, " ");
const personKey = (name) => tidyName(name).normalize("NFKC").toLowerCase();

/** An answer is {labeller, id, label, time, inFile}. Its label is null for "not sure". */
const answers = {
  byKey: new Map(),
  unstored: new Set(),
  canStore: true,

  key: (labeller, id) => PREFIX + JSON.stringify([personKey(labeller), id]),

  get(labeller, id) {
    return this.byKey.get(this.key(labeller, id));
  },

  of(labeller) {
    return DATA.rows.map(({ id }) => this.get(labeller, id)).filter(Boolean);
  },

  people() {
    const names = [...this.byKey.values()].map(({ labeller }) => [personKey(labeller), labeller]);
    return [...new Map(names).values()].sort();
  },

  give(labeller, id, label) {
    // The later answer prevails in a merge, even if the clock has been put back.
    const time = Math.max(Date.now(), (this.get(labeller, id)?.time ?? 0) + 1);
    this.keep({ labeller, id, label, time, inFile: false });
  },

  /** Keeps the answer unless a later one is known, and says whether it did. */
  keep(answer) {
    const key = this.key(answer.labeller, answer.id);
    if (this.byKey.get(key)?.time > answer.time) return false;
    this.byKey.set(key, answer);
    this.store(key);
    return true;
  },

  store(key) {
    try {
      localStorage.setItem(key, JSON.stringify(this.byKey.get(key)));
      this.unstored.delete(key);
    } catch {
      this.unstored.add(key);
    }
  },

  /** Takes in what other tabs have stored, and stores again what has been wiped. */
  sync() {
    let stored = [];
    try {
      stored = Object.entries(localStorage).filter(([key]) => key.startsWith(PREFIX));
    } catch {
      this.canStore = false;
    }
    const present = new Set();
    for (const [key, text] of stored) {
      const answer = parseJson(text);
      if (!isAnswer(answer) || this.byKey.get(key)?.time > answer.time) continue;
      if (!this.unstored.has(key) || this.byKey.get(key).time < answer.time) this.byKey.set(key, answer);
      present.add(key);
    }
    for (const key of this.byKey.keys()) if (!present.has(key)) this.store(key);
  },

  /** Would closing the page lose anything? */
  areAtRisk() {
    return [...this.unstored].some((key) => !this.byKey.get(key).inFile);
  },
};

function isAnswer(answer) {
  return (
    typeof answer?.labeller === "string" &&
    tidyName(answer.labeller) !== "" &&
    ROW_IDS.has(answer.id) &&
    (answer.label === null || LABELS.has(answer.label)) &&
    Number.isFinite(answer.time)
  );
}

function parseJson(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

// The parts that the reports of `analyze` and `vet` share.

/** Documents write these signs in several ways, and a keyboard has one of each. */
const SPELLINGS = [[/\s+/g, "\\s+"], [/[-‐‑–]/g, "[-‐‑–]"], [/['‘’]/g, "['‘’]"]];

const NARROW = matchMedia("(max-width: 640px)");

function escapedForPattern(text) {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

/** What was typed in a search box: words and "phrases", which must all occur, in any case. */
class Query {
  #rests = new Map();

  constructor(typed) {
    const terms = [...typed.matchAll(/["“”]([^"“”]+)["“”]?|([^\s"“”]+)/g)]
      .map(([, phrase, word]) => escapedForPattern((phrase ?? word).trim()))
      .filter(Boolean)
      .map((term) => SPELLINGS.reduce((text, spelling) => text.replace(...spelling), term));
    this.typed = typed;
    this.patterns = terms.map((term) => new RegExp(term, "i"));
    this.wholeWords = terms.map((term) => new RegExp(`(?<!\\w)${term}(?!\\w)`, "gi"));
    this.any = terms.length ? new RegExp(`(${terms.join("|")})`, "i") : null;
  }

  /** What is left to find in a document that the pattern `names` names: "checksum", of "RFC 9293 checksum". */
  within(names) {
    if (!this.#rests.has(names)) this.#rests.set(names, new Query(this.typed.replace(names, " ")));
    return this.#rests.get(names);
  }

  matches(text) {
    return this.patterns.every((pattern) => pattern.test(text));
  }

  marked(text) {
    if (!this.any || !text) return text;
    return text.split(this.any).map((part, index) => (index % 2 ? el("mark", part) : part));
  }
}

function searchBox(label, placeholder) {
  return el("label.control.search", el("span", label), el("input", { type: "search", placeholder }));
}

/** `options` are [value, text], and may have a count too. A choice of one is hidden. */
function selectBox(label, options) {
  const option = ([value, text, number]) => el("option", { value }, text, number && ` (${number.toLocaleString("en")})`);
  const select = el("select", { "aria-label": label }, options.map(option));
  return el("label.control", { hidden: options.length < 2 }, el("span", label), select);
}

/** The filters that are set, in words: paper must say what it leaves out. */
function filtersInWords(controls) {
  const words = Object.values(controls)
    .filter(({ control }) => control.value)
    .map((box) => `${box.firstChild.textContent}: ${(box.control.selectedOptions?.[0].firstChild.data ?? box.control.value).trim()}`);
  return words.length > 0 && el("p.muted", words.join(" · "));
}

/** Draws `items` into `list` a step at a time, and gives the buttons that draw more. They tell `onMore` how many are drawn. */
function drawInSteps(list, items, draw, step, onMore) {
  const buttons = el("div.row.more");
  let drawn = 0;
  const showMore = (upTo) => {
    // The button is about to go, so the keyboard carries on at the first new item.
    buttons.drawUpTo(upTo).map((node) => node.querySelector("button, summary")).find(Boolean)?.focus();
    onMore?.(drawn);
  };
  buttons.drawUpTo = (end) => {
    if (end <= drawn) return [];
    const nodes = items.slice(drawn, end).flatMap((item, index) => draw(item, drawn + index));
    for (const node of nodes) list.append(node);
    buttons.drawn = drawn = Math.min(Math.floor(end), items.length);
    const left = items.length - drawn;
    fill(
      buttons,
      left > 0 && el("button", { onclick: () => showMore(drawn + step) }, `Show ${Math.min(left, step)} more`),
      left > step && el("button", { onclick: () => showMore(items.length) }, `Show all ${items.length.toLocaleString("en")}`),
    );
    return nodes;
  };
  list.replaceChildren();
  buttons.drawUpTo(step);
  return buttons;
}

/** A `details` whose content is made when it is first opened. */
function disclosure(summary, content) {
  const node = el("details", el("summary", summary));
  node.firstChild.addEventListener("click", () => node.append(content()), { once: true });
  return node;
}

function tally(values) {
  const counts = new Map();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return counts;
}

function joinWithDots(...parts) {
  return parts.filter(Boolean).join(" · ");
}

function fileName(source) {
  return source.split(/[\\/]/).pop();
}

/** A file's name, or its whole path where another of `sources` has the same name. */
function shortNames(sources) {
  const names = tally([...new Set(sources)].map(fileName));
  return (source) => (names.get(fileName(source)) > 1 ? source : fileName(source));
}

function meter(score) {
  return el("span.meter", { style: { "--share": score } }, el("b", score.toFixed(2)));
}

/** A sentence after its lead-in, or a row as its `cells`, which are [header, text]. */
function passage(text, leadIn, cells, query) {
  const cell = ([header, value]) => (header || value) && el("div", el("dt", query.marked(header)), el("dd", query.marked(value)));
  return [
    leadIn && el("p.lead-in", query.marked(leadIn)),
    cells?.some(([header]) => header) ? el("dl.text.cells", cells.map(cell)) : el("p.text", query.marked(text)),
  ];
}

/** All that `passage` shows, for a search. */
function passageWords(text, leadIn, cells) {
  return [leadIn, text, ...(cells ?? []).map(([header]) => header)].filter(Boolean).join(" ");
}

function dataTable(header, rows) {
  return el(
    "table.data",
    el("thead", el("tr", header.map((name) => el("th", { scope: "col" }, name)))),
    el("tbody", rows.map((cells) => el("tr", cells.map((cell, index) => el("td", { "data-column": header[index] }, cell))))),
  );
}

function unreadNotice(unread) {
  return unread.length > 0 && el(
    "div.notice.bad.unread",
    el("strong", `${count(unread.length, "source")} could not be read`),
    el("ul", unread.map(({ source, message }) => el("li", el("code", source), `: ${message}`))),
  );
}

/** A warning may have a `source`. The screen shows the first few, and opens onto the others. */
function warningsNotice(warnings, onPaper) {
  const kinds = [...tally(warnings.map(({ code }) => code))].map(([code, number]) => `${number} ${code}`);
  const list = (items) => el("ul", items.map((each) =>
    el("li", each.message, " ", el("span.muted", `(${joinWithDots(each.source, place(each), each.code)})`))));
  const few = NARROW.matches ? 0 : warnings.length <= 3 ? warnings.length : 2;
  const shown = onPaper ? warnings.length : few;
  return warnings.length > 0 && el(
    "div.notice.warnings",
    el("p", el("strong", count(warnings.length, "warning")), kinds.length > 1 && `: ${kinds.join(", ")}`),
    list(warnings.slice(0, shown)),
    shown < warnings.length && disclosure(shown ? `${warnings.length - shown} more` : "Show", () => list(warnings.slice(shown))),
  );
}

/** The screen draws little at a time, so paper gets a page of its own, made when it is wanted. */
function showReport(screen, makePaper) {
  const paper = el("div.wrap.print-only");
  document.body.append(el("main.wrap.stack.screen-only", screen), paper);
  let isPrinting = false;
  addEventListener("beforeprint", () => {
    isPrinting = true;
    fill(paper, makePaper());
  });
  addEventListener("afterprint", () => {
    isPrinting = false;
    fill(paper);
  });
  // A preview of the print styles sends neither event.
  const media = matchMedia("print");
  const preview = () => isPrinting || fill(paper, media.matches && makePaper());
  media.addEventListener("change", preview);
  preview();
}

// The filtered sentences, to take away as CSV or Markdown. `outputs/sentence_list.py` makes the same CSV.

/** A notebook's frame may neither download nor use the clipboard, but may copy as a selection is copied. */
const IS_IN_NOTEBOOK = location.protocol === "about:";

/** Text on one line, with a visible mark for each control character. */
function oneLine(value) {
  return String(value ?? "").replace(/\s+/g, " ").trim().replace(CONTROLS, "\ufffd");
}

/** A spreadsheet would run "=1+1", but not after an apostrophe. */
function csvCell(value) {
  const text = oneLine(value).replace(/^(?![+-]\d+([.,]\d+)?$)(?=[=+\-@])/, "'");
  return /[",]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** Escapes what could be emphasis, code, a link, a tag, an entity, a formula or a bare address. */
function markdownText(value) {
  return oneLine(value).replace(/[\\`*_[\]<>{}|&~#$@]|:(?=\/\/)|(?<=www)\./gi, "\\$&");
}

function sentenceRow(sentence) {
  const { document: source, section, page, line, leadIn, text, items } = sentence;
  const predictions = HEADS.flatMap((head) => {
    const label = sentence.labels.find((each) => each.startsWith(`${head}:`));
    return [[head, label?.slice(head.length + 1)], [`${head}_score`, sentence.scores[label]]];
  });
  return {
    source: source.source, section, heading: source.headings.get(section), page, line,
    modalities: sentence.modalities.join("; "), lead_in: leadIn, text,
    items: items.map((each) => `• ${each}`).join(" "), headers: sentence.cells?.map(([header]) => header).join(" | "),
    ...Object.fromEntries(predictions), type: "sentence", schema: DATA.schema,
  };
}

function sentencesAsCsv(sentences) {
  const rows = sentences.map(sentenceRow);
  return [Object.keys(rows[0]), ...rows.map(Object.values)].map((cells) => `${cells.map(csvCell).join()}\n`).join("");
}

/** A checklist under the documents' titles and headings. `about` says how it was filtered. */
function sentencesAsMarkdown(sentences, about) {
  const lines = sentences.flatMap((sentence, index) => {
    const { document: source, section, leadIn, cells } = sentence;
    const before = sentences[index - 1];
    const isNewDocument = source !== before?.document;
    const heading = (isNewDocument || section !== before.section) && (sectionTitle(source, section) ?? "No section");
    const words = cells?.map(([header, value]) => (header ? `${header}: ${value || "(empty)"}` : value)).filter(Boolean).join(" · ") ?? sentence.text;
    const facts = joinWithDots(sentence.keywords.join(", "), place(sentence));
    return [
      ...(isNewDocument ? [...(before ? [""] : []), `# ${markdownText(joinWithDots(source.designation ?? source.name, source.title))}`, "", markdownText(about)] : []),
      ...(heading ? ["", `## ${markdownText(heading)}`, ""] : []),
      `- [ ] ${leadIn ? `*${markdownText(leadIn)}* ` : ""}${markdownText(words)}${facts && ` (${markdownText(facts)})`}`,
      // At the start of an item, "1." or "+" would open another list.
      ...sentence.items.map((text) => `  - ${markdownText(text).replace(/^(\d*)([-+.)])/, "$1\\$2")}`),
    ];
  });
  return `${lines.join("\n")}\n`;
}

/** Gives whether it worked. */
async function copyText(text) {
  if (navigator.clipboard && !IS_IN_NOTEBOOK) return navigator.clipboard.writeText(text).then(() => true, () => false);
  const oncopy = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
  };
  addEventListener("copy", oncopy);
  const isCopied = document.execCommand("copy");
  removeEventListener("copy", oncopy);
  return isCopied;
}

/** Buttons that copy and download `sentences`, each with its `itemsOf`. */
function takeAway(sentences, itemsOf, about) {
  const listed = () => sentences.map((each) => ({ ...each, items: itemsOf(each) }));
  const said = el("span.muted", { "aria-live": "polite" });
  const sources = new Set(sentences.map((each) => each.document));
  const stem = sources.size === 1 ? `${sentences[0].document.name.replace(/\.\w+$/, "")}-` : "";
  const name = `${stem}sentences`.replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-/, "");
  const formats = [
    // Without the byte order mark, Excel takes the file for the system's code page.
    { title: "CSV", suffix: "csv", type: "text/csv", mark: "\ufeff", write: () => sentencesAsCsv(listed()) },
    { title: "Markdown", suffix: "md", type: "text/markdown", mark: "", write: () => sentencesAsMarkdown(listed(), about) },
  ];
  const copy = async ({ title, write }) =>
    fill(said, (await copyText(write())) ? `Copied ${count(sentences.length, "sentence")} as ${title}.` : "The browser did not allow copying.");
  const save = ({ suffix, type, mark, write }) => download(`${name}.${suffix}`, mark + write(), type);
  const buttons = (verb, act) => el("span.row", el("span.muted", verb), formats.map((format) =>
    el("button", { "aria-label": `${verb} ${format.title}`, onclick: () => act(format) }, format.title)));
  return [said, buttons("Copy", copy), !IS_IN_NOTEBOOK && buttons("Download", save)];
}

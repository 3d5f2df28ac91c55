// The sentences of a report: searched, filtered and ranked.

const SENTENCES_AT_A_TIME = 100;
const NEIGHBOURS = 2;
const HEADS = ["security", "claim"];
/** The labels that people look for: they stand out, and rank the list until another is chosen. */
const HIGHLIGHTED_LABELS = ["security:security", "claim:cybersecurity"];
const ANY_KEYWORD = "*";

/** Turns the rows of `outputs/pages.py` into objects. A label is "head:name". */
function unpackSentences(source) {
  const names = HEADS.map((head) => source.labels[head].map((name) => `${head}:${name}`));
  return source.sentences.map(([text, section, page, line, modalities, leadIndex, cells, ...predictions], index) => {
    const [labels, scores] = [[], {}];
    predictions.forEach((prediction, head) => {
      if (!prediction) return;
      labels.push(names[head][prediction[0]]);
      names[head].forEach((name, position) => (scores[name] = prediction[position + 1]));
    });
    const sought = HIGHLIGHTED_LABELS.filter((label) => label in scores).sort((a, b) => scores[b] - scores[a]);
    const leadIn = source.leads[leadIndex];
    return {
      document: source, index, text, leadIn, cells, words: passageWords(text, leadIn, cells), section, page, line,
      keywords: [...new Set(modalities)], labels, scores, lead: sought[0] ?? labels[0],
    };
  });
}

function labelName(label) {
  const name = label.slice(label.indexOf(":") + 1).replaceAll("_", "-");
  if (!label.startsWith("claim:")) return name;
  return `${name === "none" ? "no" : name} claim`;
}

function sentencePlace(sentence) {
  return joinWithDots(DATA.documents.length > 1 && sentence.document.name, place(sentence));
}

/** Each section that has sentences, after those above it, in the documents' order. */
function sectionOptions(documents, sentences) {
  const headings = new Map(documents.length === 1 ? documents[0].headings : []);
  const options = new Map([["", "All sections"]]);
  for (const section of new Set(sentences.map((each) => each.section).filter(Boolean))) {
    section.split(".").forEach((_, depth, parts) => {
      const number = parts.slice(0, depth + 1).join(".");
      const heading = headings.get(number) ?? number;
      const text = heading.includes(number) ? heading : `${number} ${heading}`;
      if (number) options.set(number, text.length > 70 ? `${text.slice(0, 69)}…` : text);
    });
  }
  // Several documents have no one order, but their numbers have.
  const byNumber = new Intl.Collator("en", { numeric: true }).compare;
  return documents.length === 1 ? [...options] : [...options].sort(([a], [b]) => byNumber(a, b));
}

/** Highest score first, as [sentence, ...those of its document with the same words]. */
function ranked(sentences, scoreOf) {
  const groups = new Map();
  for (const sentence of sentences.toSorted((a, b) => (scoreOf(b) ?? 0) - (scoreOf(a) ?? 0))) {
    const key = `${sentence.document.number} ${sentence.words}`;
    if (!groups.get(key)?.push(sentence)) groups.set(key, [sentence]);
  }
  return [...groups.values()];
}

function sentenceContext(sentence, repeats) {
  const { document: source, index } = sentence;
  const around = source.sentences
    .slice(Math.max(index - NEIGHBOURS, 0), index + NEIGHBOURS + 1)
    .filter((each) => each.section === sentence.section);
  const scores = Object.entries(sentence.scores).map(([label, score]) => `${labelName(label)} ${score.toFixed(2)}`);
  return el(
    "div.context.stack",
    el("strong", new Map(source.headings).get(sentence.section)),
    around.map((each) => el(each === sentence ? "p.itself" : "p", each.text)),
    scores.length > 0 && el("p.muted", `Scores: ${scores.join(", ")}`),
    repeats.length > 0 && el("p.muted", alsoAt(repeats)),
  );
}

function alsoAt(repeats) {
  const places = [...new Set(repeats.map(place))].filter(Boolean);
  return places.length > 0 && `Also at ${places.join("; ")}`;
}

function sentenceItem([sentence, ...repeats], rankedBy, query, onPaper) {
  const label = rankedBy || sentence.lead;
  const tags = [
    sentence.labels.map((each) => el(HIGHLIGHTED_LABELS.includes(each) ? "span.tag.sought" : "span.tag.plain", labelName(each))),
    sentence.keywords.map((each) => el("span.tag.keyword", each)),
  ];
  const where = joinWithDots(sentencePlace(sentence), repeats.length > 0 && `${repeats.length + 1} times`);
  return el(
    "li.sentence",
    label && el("span.score", { title: `Score for ${labelName(label)}` }, meter(sentence.scores[label])),
    el(
      "div",
      passage(sentence.text, sentence.leadIn, sentence.cells, query),
      onPaper
        ? el("p.muted.tags", tags, joinWithDots(where, alsoAt(repeats)))
        : disclosure(el("span.muted.tags", tags, where, el("span.opener", "context")), () => sentenceContext(sentence, repeats)),
    ),
  );
}

/** Gives the `screen`'s nodes, and a function that makes the `paper`'s. */
function sentencesView(documents, filters) {
  const sentences = documents.flatMap((each) => each.sentences);
  const counted = (counts, name = String) =>
    [...counts].map(([value, number]) => [value, `${name(value)} (${number.toLocaleString("en")})`]);
  const labels = [...tally(sentences.flatMap((each) => each.labels))]
    .sort(([a], [b]) => HIGHLIGHTED_LABELS.includes(b) - HIGHLIGHTED_LABELS.includes(a) || a.localeCompare(b));
  const keywords = [...tally(sentences.flatMap((each) => each.keywords))].sort();
  const controls = {
    typed: searchBox("Search sentences", 'Words, or a "phrase"'),
    label: selectBox("Label", [["", "All labels"], ...counted(labels, labelName)]),
    keyword: selectBox("Keyword", [["", "All"], ...(keywords.length ? [[ANY_KEYWORD, "Any keyword"]] : []), ...counted(keywords)]),
    section: selectBox("Section", sectionOptions(documents, sentences)),
    order: selectBox("Order", [...(labels.length ? [["", "Highest score"]] : []), ["document", "As written"]]),
  };
  const [status, list, more] = [el("p.muted", { role: "status" }), el("ol.sentences"), el("div")];
  let groups, draw;
  const bar = filterBar(controls, ({ typed, label, keyword, section, order }) => {
    const query = new Query(typed);
    const found = sentences.filter((each) =>
      (!label || each.labels.includes(label)) &&
      (!keyword || (keyword === ANY_KEYWORD ? each.keywords.length > 0 : each.keywords.includes(keyword))) &&
      (!section || `${each.section}.`.startsWith(`${section}.`)) &&
      query.matches(each.words));
    groups = order ? found.map((each) => [each]) : ranked(found, (each) => each.scores[label || each.lead]);
    draw = (group, onPaper) => sentenceItem(group, label, query, onPaper);
    const scored = label ? [label] : [...new Set(found.map((each) => each.lead).filter(Boolean))];
    fill(status, joinWithDots(
      `${found.length.toLocaleString("en")} of ${count(sentences.length, "sentence")}`,
      groups.length < found.length && `${groups.length.toLocaleString("en")} without repeats`,
      scored.length > 0 && `scores are for ${scored.map((each) => `“${labelName(each)}”`).join(" or ")}`,
    ));
    fill(more, drawInSteps(list, groups, (group) => draw(group, false), SENTENCES_AT_A_TIME));
  }, filters);
  return {
    total: sentences.length,
    screen: [bar, status, list, more],
    paper: () => [el("p.muted", status.textContent), filtersInWords(controls), el("ol.sentences", groups.map((group) => draw(group, true)))],
  };
}

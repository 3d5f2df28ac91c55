// The sentences of a report: searched, filtered and ranked.

const SENTENCES_AT_A_TIME = 100;
const NEIGHBOURS = 2;
const HEADS = ["security", "claim"];
/** The labels that people look for: they stand out, and rank the list until another is chosen. */
const HIGHLIGHTED_LABELS = ["security:security", "claim:cybersecurity"];
const ANY_KEYWORD = "ANY";
const BINDING_KEYWORD = /^(MUST|SHALL|REQUIRED)/;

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
      document: source, index, id: `${source.number}.${index}`, text, leadIn, cells, words: passageWords(text, leadIn, cells), section, page, line,
      modalities, keywords: [...new Set(modalities)], labels, scores, lead: sought[0] ?? labels[0],
    };
  });
}

/** A label as the address and `--label` give it. */
function labelKey(label) {
  return label.slice(label.indexOf(":") + 1).toLowerCase().replaceAll("_", "-");
}

function labelName(label) {
  const name = labelKey(label);
  if (!label.startsWith("claim:")) return name;
  return `${name === "none" ? "no" : name} claim`;
}

/** A section's heading, with its number. */
function sectionTitle(source, section) {
  const heading = source.headings.get(section) ?? section;
  return heading?.includes(section) ? heading : section && `${section} ${heading}`;
}

/** Leads to a section's sentences, as they are written, and to the one whose id is `sentence`. */
function sectionLink(source, section, text, sentence) {
  const unfiltered = { search: null, label: null, keyword: null, shown: null };
  const only = DATA.documents.length > 1 ? source.number : null;
  return viewLink({ document: only, tab: "sentences", ...unfiltered, section, order: "document", sentence }, text);
}

/** Each section that has sentences, after those above it, with the headings that the documents give it. */
function sectionOptions(documents) {
  const titles = new Map();
  for (const source of documents) {
    for (const section of new Set(source.sentences.map((each) => each.section).filter(Boolean))) {
      section.split(".").forEach((_, depth, parts) => {
        const number = parts.slice(0, depth + 1).join(".");
        if (number) titles.set(number, (titles.get(number) ?? new Set()).add(sectionTitle(source, number)));
      });
    }
  }
  const options = [...titles].map(([number, all]) => [number, [...all].join(" / ").replace(/^(.{69}).{2,}/, "$1…")]);
  // Several documents have no one order, but their numbers have.
  const byNumber = new Intl.Collator("en", { numeric: true }).compare;
  return [["", "All sections"], ...(documents.length === 1 ? options : options.sort(([a], [b]) => byNumber(a, b)))];
}

function labelOptions(sentences) {
  const labels = [...tally(sentences.flatMap((each) => each.labels))]
    .sort(([a], [b]) => HIGHLIGHTED_LABELS.includes(b) - HIGHLIGHTED_LABELS.includes(a) || a.localeCompare(b));
  return [["", "All labels"], ...labels.map(([label, number]) => [labelKey(label), labelName(label), number])];
}

function keywordOptions(sentences) {
  const keywords = [...tally(sentences.flatMap((each) => each.keywords))].sort();
  const binding = keywords.map(([keyword]) => keyword).filter((keyword) => BINDING_KEYWORD.test(keyword));
  return [
    ["", "All"],
    ...(keywords.length > 0 ? [[ANY_KEYWORD, "Any keyword"]] : []),
    ...(binding.length > 1 ? [[binding.join(), binding.join(" or ")]] : []),
    ...keywords.map(([keyword, number]) => [keyword, keyword, number]),
  ];
}

/** The sentences that the address's filters keep. `outputs/sentence_list.py` has the same rules. */
function filteredSentences(sentences, query) {
  const [labels, keywords, sections] = ["label", "keyword", "section"].map((name) => view.list(name));
  const keeps = (wanted, test) => wanted.length === 0 || wanted.some(test);
  return sentences.filter((each) =>
    keeps(labels, (key) => each.labels.some((label) => labelKey(label) === key)) &&
    keeps(keywords, (keyword) => (keyword === ANY_KEYWORD ? each.keywords.length > 0 : each.keywords.includes(keyword))) &&
    keeps(sections, (section) => `${each.section ?? ""}.`.toUpperCase().startsWith(`${section.toUpperCase()}.`)) &&
    query.within(each.document.names).matches(each.words));
}

/** A rule such as "It MUST:" says nothing alone, so it has its items if any is not among the `found`. */
function itemsToAdd({ document: source, index }, found) {
  const items = source.items[index]?.map((each) => source.sentences[each]) ?? [];
  return items.every((each) => found.has(each)) ? [] : items.map(({ text }) => text);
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
    around.map((each) => el(each === sentence ? "p.itself" : "p", each.text)),
    scores.length > 0 && el("p.muted", `Scores: ${scores.join(", ")}`),
    repeats.length > 0 && el("p.muted", alsoAt(repeats)),
    sentence.section && el("p.muted.screen-only", sectionLink(source, sentence.section, "Read it in its section", sentence.id)),
  );
}

function alsoAt(repeats) {
  const places = [...new Set(repeats.map(place))].filter(Boolean);
  return places.length > 0 && `Also at ${places.join("; ")}`;
}

/** `label` is the one whose score it shows. Under a heading, its place need not repeat that. */
function sentenceItem([sentence, ...repeats], label, query, { items, isHeaded, onPaper }) {
  const { document: source, id, section } = sentence;
  const tags = [
    sentence.labels.map((each) => el(HIGHLIGHTED_LABELS.includes(each) ? "span.tag.sought" : "span.tag.plain", labelName(each))),
    sentence.keywords.map((each) => el("span.tag.keyword", each)),
  ];
  const where = joinWithDots(
    DATA.documents.length > 1 && source.name,
    place({ ...sentence, section: isHeaded ? section : sectionTitle(source, section) }),
    repeats.length > 0 && `${repeats.length + 1} times`,
  );
  const context = () => sentenceContext(sentence, repeats);
  return el(
    "li.sentence",
    label && el("span.score", { title: `Score for ${labelName(label)}` }, meter(sentence.scores[label])),
    el(
      "div",
      passage(sentence.text, sentence.leadIn, sentence.cells, query),
      items.length > 0 && el("ul.items", items.map((text) => el("li", text))),
      onPaper
        ? [el("p.muted.tags", tags, joinWithDots(where, alsoAt(repeats))), view.list("sentence").includes(id) && context()]
        : addressedDisclosure("sentence", id, el("span.muted.tags", tags, where, el("span.opener", "context")), context),
    ),
  );
}

function sentencesView(documents) {
  const sentences = documents.flatMap((each) => each.sentences);
  const hasScores = sentences.some((each) => each.lead);
  const controls = {
    search: searchBox("Search sentences", 'Words, or a "phrase"'),
    label: selectBox("Label", labelOptions(sentences)),
    keyword: selectBox("Keyword", keywordOptions(sentences)),
    section: selectBox("Section", sectionOptions(documents)),
    order: selectBox("Order", hasScores ? [["", "Highest score"], ["document", "As written"]] : [["", "As written"]]),
  };
  const [status, actions, list] = [el("p.muted", { role: "status" }), el("div.row.actions"), el("ol.sentences")];
  const steps = steppedList(list, SENTENCES_AT_A_TIME);
  let groups, draw;
  const bar = filterBar(controls, ["sentence"], ({ search, order }) => {
    const [query, labels, isHeaded] = [new Query(search), view.list("label"), Boolean(order) || !hasScores];
    const found = filteredSentences(sentences, query);
    const kept = new Set(found);
    const itemsOf = (each) => itemsToAdd(each, kept);
    const labelOf = (each) => each.labels.find((label) => labels.includes(labelKey(label))) ?? each.lead;
    groups = isHeaded ? found.map((each) => [each]) : ranked(found, (each) => each.scores[labelOf(each)]);
    draw = (onPaper) => (group, index) => {
      const [[{ document: source, section }], before] = [group, groups[index - 1]?.[0]];
      const opensSection = isHeaded && section && (section !== before?.section || source !== before.document);
      const item = sentenceItem(group, labelOf(group[0]), query, { items: itemsOf(group[0]), isHeaded, onPaper });
      return opensSection ? [el("li.heading", el("h3", sectionTitle(source, section))), item] : item;
    };
    const scored = [...new Set(found.map(labelOf).filter(Boolean))];
    fill(status, joinWithDots(
      `${found.length.toLocaleString("en")} of ${count(sentences.length, "sentence")}`,
      groups.length < found.length && `${groups.length.toLocaleString("en")} without repeats`,
      scored.length > 0 && `scores are for ${scored.map((each) => `“${labelName(each)}”`).join(" or ")}`,
    ));
    const { order: _, ...filters } = controls;
    fill(actions, found.length > 0 && takeAway(found, itemsOf, filtersInWords(filters).textContent ?? "All sentences"));
    steps.set(groups, draw(false));
  });
  return {
    total: sentences.length,
    screen: [bar.node, el("div.row.found", status, actions), steps.nodes],
    show(isArriving) {
      bar.show();
      const opened = view.list("sentence");
      steps.show(groups.findLastIndex(([{ id }]) => opened.includes(id)), isArriving);
      showDisclosures(list, "sentence", isArriving);
    },
    paper: () => [el("p.muted", status.textContent), filtersInWords(controls), el("ol.sentences", groups.map(draw(true)))],
  };
}

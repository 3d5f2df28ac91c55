// The report of `analyze`.

const KINDS = { rfc: "RFC", "3gpp": "3GPP specification", vendor: "vendor document", text: "text" };
const TAB_STEPS = { ArrowLeft: -1, ArrowRight: 1 };

const nameOf = shortNames(DATA.documents.map(({ source }) => source ?? ""));
DATA.documents.forEach((each, number) => {
  Object.assign(each, { number, name: nameOf(each.source ?? "") });
  each.sentences = unpackSentences(each);
  joinLinks(each);
});

function provenance({ source, members, kind, model, sha256 }, onPaper) {
  const digest = sha256 && `SHA-256 ${onPaper ? sha256 : sha256.slice(0, 12)}`;
  return el("p.muted", joinWithDots(source, members?.join(", "), KINDS[kind], model, digest));
}

function introduction(source, onPaper) {
  return [provenance(source, onPaper), source.summary && el("p.summary", el("strong", "Summary. "), source.summary)];
}

function warningsOf(documents) {
  return documents.flatMap(({ name, warnings }) => warnings.map((each) => ({ ...each, source: documents.length > 1 && name })));
}

function documentsView(documents, choose) {
  const card = (source, onPaper) => {
    const labels = tally(source.sentences.flatMap((each) => each.labels));
    const title = source.title ?? source.name;
    return el(
      "article.card.stack.document",
      el("h3", onPaper ? title : el("button.link", { onclick: () => choose(source) }, title)),
      introduction(source, onPaper),
      el(
        "p.row",
        el("span.tag", count(source.layouts.length, "layout")),
        el("span.tag", count(source.sentences.length, "sentence")),
        HIGHLIGHTED_LABELS.filter((label) => labels.has(label)).map((label) => el("span.tag.sought", `${labelName(label)}: ${labels.get(label).toLocaleString("en")}`)),
        source.warnings.length > 0 && el("span.tag.warn", count(source.warnings.length, "warning")),
      ),
    );
  };
  return {
    total: documents.length,
    screen: documents.map((each) => card(each, false)),
    paper: () => documents.map((each) => card(each, true)),
  };
}

/** `state.tab` is the name of the open view, and outlasts a change of document. */
function tabbed(views, state) {
  const panels = views.map(([name, view], index) =>
    el("section.stack", { role: "tabpanel", id: `panel-${index}`, "aria-labelledby": `tab-${index}` }, el("h2.visually-hidden", name), view.screen));
  const mark = (chosen) => tabs.forEach((tab, index) => {
    tab.setAttribute("aria-selected", index === chosen);
    tab.tabIndex = index === chosen ? 0 : -1;
    panels[index].hidden = index !== chosen;
  });
  const open = (chosen) => {
    [state.tab] = views[chosen];
    mark(chosen);
  };
  const tabs = views.map(([name, view], index) => el(
    "button",
    {
      role: "tab", id: `tab-${index}`, "aria-controls": `panel-${index}`,
      onclick: () => open(index),
      onkeydown: ({ key }) => {
        if (!(key in TAB_STEPS)) return;
        const next = (index + TAB_STEPS[key] + tabs.length) % tabs.length;
        open(next);
        tabs[next].focus();
      },
    },
    name, el("span.muted", view.total.toLocaleString("en")),
  ));
  mark(Math.max(views.findIndex(([name]) => name === state.tab), 0));
  return [el("div.tabs", { role: "tablist" }, tabs), panels];
}

function showAnalysis() {
  const all = DATA.documents;
  const chooser = selectBox("Document", [["", "All documents"], ...all.map(({ number, name, title }) => [number, joinWithDots(name, title)])]);
  const body = el("div.stack");
  const state = { tab: null, sentenceFilters: {} };
  let documents, views;
  const head = (onPaper) => [
    el("header.stack", el("p.eyebrow", "spacy-proto report"), el("h1", DATA.title), all.length === 1 && introduction(all[0], onPaper)),
    unreadNotice(DATA.unread),
  ];
  const scope = (onPaper) => [
    all.length > 1 && documents.length === 1 &&
      el("header.stack", el("h2", documents[0].title ?? documents[0].name), introduction(documents[0], onPaper)),
    warningsNotice(warningsOf(documents), onPaper),
  ];
  const choose = ({ number }) => {
    chooser.control.value = number;
    chooser.control.focus();
    draw();
  };
  const draw = () => {
    documents = chooser.control.value ? [all[chooser.control.value]] : all;
    views = [
      ...(documents.length > 1 ? [["Documents", documentsView(documents, choose)]] : []),
      ["Layouts", layoutsView(documents)],
      ["Links", linksView(documents)],
      ["Sentences", sentencesView(documents, state.sentenceFilters)],
    ].filter(([, view]) => view.total > 0);
    fill(body, scope(false), views.length > 0 ? tabbed(views, state) : all.length > 0 && el("p", "No layouts or sentences were found."));
  };
  draw();
  showReport(
    [head(false), all.length > 1 && el("div.filters.chooser", { oninput: draw }, chooser), body],
    () => [head(true), scope(true), views.map(([name, view]) => [el("h2", name), view.paper()])],
  );
}

showAnalysis();

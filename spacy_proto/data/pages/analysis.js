// The report of `analyze`.

const KINDS = { rfc: "RFC", "3gpp": "3GPP specification", vendor: "vendor document", text: "text" };
const TAB_STEPS = { ArrowLeft: -1, ArrowRight: 1 };

/** Matches a document's name in a search: "RFC 9293", "rfc9293" or "9293", "TS 29.281" or "29281", and its file's. */
function namePattern({ designation, name }) {
  const [, series, number] = /^(\w+) ([\d.]+)$/.exec(designation) ?? [];
  const [file, stem] = [fileName(name), fileName(name).replace(/\.\w+$/, "")];
  // A stem such as "manual", or a number such as 20, is likelier meant as a word of the text.
  const names = [designation, file, /[\d_-]/.test(stem) && stem].filter(Boolean).map(escapedForPattern);
  if (number) names.unshift(`(?:(?:3GPP\\s*)?${series}[\\s-]*0*)${number.length > 2 ? "?" : ""}${number.replace(".", "\\.?")}`);
  return new RegExp(`(?<=^|[\\s"“”])(?:${names.join("|")})(?=$|[\\s"“”])`, "i");
}

const nameOf = shortNames(DATA.documents.map(({ source }) => source ?? ""));
DATA.documents.forEach((each, number) => {
  Object.assign(each, { number, name: nameOf(each.source ?? ""), headings: new Map(each.headings) });
  Object.assign(each, { names: namePattern(each), sentences: unpackSentences(each) });
  each.layouts.forEach((layout, index) => Object.assign(layout, { document: each, id: `${number}.${index}` }));
  joinLinks(each);
});

function provenance({ designation, source, members, kind, model, sha256 }, onPaper) {
  const digest = sha256 && `SHA-256 ${onPaper ? sha256 : sha256.slice(0, 12)}`;
  return el("p.muted", joinWithDots(designation ?? KINDS[kind], source, members?.join(", "), model, digest));
}

/** On a phone the summary would fill the first screen, so there it is folded. */
function introduction(source, onPaper) {
  const summary = () => el("p.summary", el("strong", "Summary. "), source.summary);
  const folded = () => disclosure("Summary", () => el("p.summary", source.summary));
  return [provenance(source, onPaper), source.summary && (NARROW.matches && !onPaper ? folded() : summary())];
}

function warningsOf(documents) {
  return documents.flatMap(({ name, warnings }) => warnings.map((each) => ({ ...each, source: documents.length > 1 && name })));
}

function documentsView(documents) {
  const card = (source, onPaper) => {
    const labels = tally(source.sentences.flatMap((each) => each.labels));
    const title = source.title ?? source.name;
    return el(
      "article.card.stack.document",
      el("h3", onPaper ? title : el("button.link", { onclick: () => chooseDocument(source.number, true) }, title)),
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
  const controls = { name: searchBox("Search documents", "A name, or words of the title or summary") };
  const list = el("div.stack");
  let found;
  const bar = filterBar(controls, [], ({ name }) => {
    const query = new Query(name);
    found = documents.filter((each) => query.within(each.names).matches(joinWithDots(each.designation, each.source, each.title, each.summary)));
    fill(list, found.length > 0 ? found.map((each) => card(each, false)) : el("p.muted", "No document matches."));
  });
  return {
    total: documents.length,
    screen: [bar.node, list],
    show: bar.show,
    paper: () => [filtersInWords(controls), found.map((each) => card(each, true))],
  };
}

/** The searches and filters stay, but not what was open. */
function chooseDocument(number, isArriving = false) {
  view.go({ document: number, layout: null, field: null, link: null, sentence: null, shown: null }, { isArriving });
}

/**
 * Each view has its `total`, its `screen`'s nodes, a function that makes the `paper`'s, and `show`, which follows the address.
 * This gives the same for them all, of which only the open one is drawn.
 */
function tabbed(views) {
  const keys = views.map(([name]) => name.toLowerCase());
  const panels = views.map(([name, { screen }], index) =>
    el("section.stack", { role: "tabpanel", id: `panel-${index}`, "aria-labelledby": `tab-${index}` }, el("h2.visually-hidden", name), screen));
  const open = (index) => index !== chosen && view.go({ tab: keys[index], shown: null });
  const tabs = views.map(([name, { total }], index) => el(
    "button",
    {
      role: "tab", id: `tab-${index}`, "aria-controls": `panel-${index}`,
      onclick: () => open(index),
      onkeydown: ({ key, altKey, metaKey }) => {
        if (!(key in TAB_STEPS) || altKey || metaKey) return;
        open((index + TAB_STEPS[key] + tabs.length) % tabs.length);
        tabs[chosen].focus();
      },
    },
    name, el("span.muted", total.toLocaleString("en")),
  ));
  let chosen;
  return {
    screen: [el("div.tabs", { role: "tablist" }, tabs), panels],
    show(isArriving, hadFocus) {
      chosen = Math.max(keys.indexOf(view.state.tab), 0);
      tabs.forEach((tab, index) => {
        tab.setAttribute("aria-selected", index === chosen);
        tab.tabIndex = index === chosen ? 0 : -1;
        panels[index].hidden = index !== chosen;
      });
      // The link that led here may be gone, and the keyboard's place with it.
      if (isArriving && hadFocus && !panels[chosen].contains(document.activeElement)) tabs[chosen].focus();
      views[chosen][1].show(isArriving);
    },
    paper: () => [el("h2", views[chosen][0]), views[chosen][1].paper()],
  };
}

function showAnalysis() {
  const all = DATA.documents;
  const options = all.map(({ number, designation, name, title }) => [number, joinWithDots(designation, name, title)]);
  const chooser = selectBox("Document", [["", "All documents"], ...options]);
  const body = el("div.stack");
  let documents, tabs;
  // Paper has what was filtered out of the document, and no summary of the whole.
  const about = (source, onPaper) => (onPaper ? provenance(source, true) : introduction(source, false));
  const head = (onPaper) => [
    el("header.stack", el("p.eyebrow", "spacy-proto report"), el("h1", DATA.title), all.length === 1 && about(all[0], onPaper)),
    unreadNotice(DATA.unread),
  ];
  const scope = (onPaper) => [
    all.length > 1 && documents.length === 1 &&
      el("header.stack", el("h2", documents[0].title ?? documents[0].name), about(documents[0], onPaper)),
    warningsNotice(warningsOf(documents), onPaper && body.querySelector(".warnings details[open]") !== null),
  ];
  const draw = () => {
    const views = [
      ...(documents.length > 1 ? [["Documents", documentsView(documents)]] : []),
      ["Layouts", layoutsView(documents)],
      ["Links", linksView(documents)],
      ["Sentences", sentencesView(documents)],
    ].filter(([, { total }]) => total > 0);
    tabs = views.length > 0 ? tabbed(views) : null;
    fill(body, scope(false), tabs?.screen ?? (all.length > 0 && el("p", "No layouts or sentences were found.")));
  };
  showReport(
    [head(false), all.length > 1 && el("div.filters.chooser", { oninput: ({ target }) => chooseDocument(target.value) }, chooser), body],
    () => documents && [head(true), scope(true), tabs?.paper()],
  );
  view.start((isArriving) => {
    const hadFocus = body.contains(document.activeElement);
    const one = all.find(({ number }) => `${number}` === view.state.document);
    const before = documents;
    documents = one ? (one.alone ??= [one]) : all;
    chooser.control.value = one?.number ?? "";
    if (documents !== before) draw();
    tabs?.show(isArriving, hadFocus);
  }, DATA.home);
}

showAnalysis();

// How a document's layouts link: special cases under their general form, and what fields hold.

/** Gives a document's `links` their `cases` and `layout`, and each layout its `link`. */
function joinLinks(source) {
  source.links ??= [];
  for (const link of source.links) {
    Object.assign(link, { cases: [], document: source });
    for (const held of link.holds) held.link = source.links[held.structure];
  }
  for (const link of source.links) {
    link.general = source.links[link.case_of];
    link.general?.cases.push(link);
    // Several structures may come from one figure.
    const layout = source.layouts[link.layout];
    if (layout && (!layout.link || layout.name === link.name)) layout.link = link;
  }
}

function heldInWords({ field, is_list: isList }) {
  return `${field} holds ${isList ? "a list of " : ""}`;
}

/** A structure's name, which leads to its layout if it has one. */
function linkedName({ name, layout, document: source }, text = name) {
  const id = source.layouts[layout]?.id;
  return id ? viewLink({ tab: "layouts", layout: id, field: null, find: null, category: null, shown: null }, text) : el("b", text);
}

/** A layout's links in a few words, for its card. */
function linksInWords(link) {
  const parts = link ? [
    link.general && ["A case of ", linkedName(link.general), ` when ${link.when}`, citation(link.link_at)],
    ...link.holds.map((held) => [heldInWords(held), linkedName(held.link), citation(held.link_at)]),
    link.cases.length > 0 && `It has ${count(link.cases.length, "special case")}`,
  ].filter(Boolean) : [];
  return parts.length > 0 && el("p.linked", parts.map((part) => [part, ". "]));
}

function linkHeading(link, lead, evidence) {
  return [
    lead && el("span.lead", lead), el("b", link.name), " ",
    el("span.muted", joinWithDots(
      layoutPlace({ ...link.at, first_line: link.at.line }),
      evidence && place(evidence) && `linked at ${place(evidence.line ? { line: evidence.line } : evidence)}`,
      link.cases.length > 0 && count(link.cases.length, "case"),
    )),
    link.assumed.length > 0 && [" ", el("span.tag.warn", "assumed")],
  ];
}

/** [link, the words before its name, the evidence] for all that stands under a link. */
function linksUnder(link) {
  return [
    ...link.holds.map((held) => [held.link, heldInWords(held), held.link_at]),
    ...link.cases.map((each) => [each, `${each.when}: `, each.link_at]),
  ];
}

/** A structure may hold itself, so each level is drawn only when it is opened. `path` numbers the way down to it. */
function linkNode([link, lead, evidence], path) {
  const content = () => el(
    "div.under",
    link.assumed.map((note) => el("p.muted", note)),
    el("p.muted", link.document.layouts[link.layout] ? linkedName(link, "Diagram")
      : `No figure of its own. Fields: ${link.fields.join(", ") || "as in its general form"}.`),
    linksUnder(link).map((each, index) => linkNode(each, `${path}.${index}`)),
  );
  return addressedDisclosure("link", path, linkHeading(link, lead, evidence), content, "0");
}

function printedLinks([link, lead, evidence], seen) {
  const under = seen.has(link) ? [] : linksUnder(link);
  seen.add(link);
  return el("div", el("p", linkHeading(link, lead, evidence)), el("div.under", under.map((each) => printedLinks(each, seen))));
}

function linksView(documents) {
  const tops = documents.flatMap(({ links }) => links.filter((link) => link.is_top));
  const lead = (link) => documents.length > 1 && `${link.document.name}: `;
  const list = el("div.stack");
  return {
    total: documents.flatMap(({ links }) => links.flatMap(linksUnder)).length,
    screen: list,
    show(isArriving) {
      if (!list.firstChild) fill(list, tops.map((link, index) => el("article.card.links", linkNode([link, lead(link)], `${index}`))));
      showDisclosures(list, "link", isArriving);
    },
    paper: () => tops.map((link) => el("article.links", printedLinks([link, lead(link)], new Set()))),
  };
}

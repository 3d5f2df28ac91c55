// How a document's layouts link: special cases under their general form, and what fields hold.

const CASES_AT_A_TIME = 100;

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

/** A layout's links in a few words, for its card. */
function linksInWords(link) {
  const parts = link ? [
    link.general && ["A case of ", el("b", link.general.name), ` when ${link.when}`, citation(link.link_at)],
    ...link.holds.map((held) => [heldInWords(held), el("b", held.link.name), citation(held.link_at)]),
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

/** A structure may hold itself, so each level is drawn only when it is opened. */
function linkNode([link, lead, evidence], isOpen) {
  const layout = link.document.layouts[link.layout];
  const content = () => {
    const list = el("div");
    return el(
      "div.under",
      link.assumed.map((note) => el("p.muted", note)),
      layout ? disclosure("Diagram", () => layoutCard({ ...layout, document: link.document }, new Query("")))
        : el("p.muted", `No figure of its own. Fields: ${link.fields.join(", ") || "as in its general form"}.`),
      list, drawInSteps(list, linksUnder(link), (each) => linkNode(each, false), CASES_AT_A_TIME),
    );
  };
  const node = disclosure(linkHeading(link, lead, evidence), content);
  if (isOpen) node.firstChild.click();
  return node;
}

function printedLinks([link, lead, evidence], seen) {
  const under = seen.has(link) ? [] : linksUnder(link);
  seen.add(link);
  return el("div", el("p", linkHeading(link, lead, evidence)), el("div.under", under.map((each) => printedLinks(each, seen))));
}

function linksView(documents) {
  const tops = documents.flatMap(({ links }) => links.filter((link) => link.is_top));
  const lead = (link) => documents.length > 1 && `${link.document.name}: `;
  return {
    total: documents.flatMap(({ links }) => links.flatMap(linksUnder)).length,
    screen: tops.map((link, index) => el("article.card.links", linkNode([link, lead(link)], index === 0))),
    paper: () => tops.map((link) => el("article.links", printedLinks([link, lead(link)], new Set()))),
  };
}

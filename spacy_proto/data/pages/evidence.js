// A finding's status, and the sentences behind it.

const EVIDENCE_AT_A_TIME = 5;

/** Each status has a sign and a word besides its colour. */
const STATUSES = {
  claimed: { sign: "✓", name: "Claimed", meaning: "the documents claim it" },
  conflicting: { sign: "!", name: "Conflicting", meaning: "they both claim and deny it" },
  contradicted: { sign: "✕", name: "Contradicted", meaning: "they deny it" },
  possible: { sign: "~", name: "Possible", meaning: "there are only leads, which are weaker evidence" },
  no_evidence: { sign: "?", name: "No evidence", meaning: "nothing was found, which does not show that the product lacks it" },
  not_applicable: { sign: "–", name: "Not applicable", meaning: "it is not asked of this product" },
};

/** How a quote bears on the requirement, where that is not a plain yes. */
const RELATIONS = {
  partial: "in part", lacks: "lacks it", falls_short: "falls short", violates: "has what is forbidden",
  planned: "planned", duty: "the customer's duty", mentions: "only mentions it",
};

function statusSign(status) {
  return el(`span.sign.${status}`, { "aria-hidden": "true" }, STATUSES[status].sign);
}

function evidenceOf({ claims, contradictions, leads }) {
  return [...contradictions, ...claims, ...leads];
}

function quoteParts({ text, lead_in: leadIn, cells }) {
  return [text, leadIn, cells?.map((cell) => [cell.header, cell.text])];
}

/** Marks a search's words, and the one feature of a long row that counts. */
function featureMarker({ feature, text }, query) {
  const marked = (part) => {
    const at = feature && feature !== text ? part?.indexOf(feature) ?? -1 : -1;
    if (at < 0) return query.marked(part);
    return [query.marked(part.slice(0, at)), el("strong.feature", query.marked(feature)), query.marked(part.slice(at + feature.length))];
  };
  return { marked };
}

/** All that a search finds in a quote and in those like it. */
function quoteWords(item) {
  return [item, ...item.also].map((each) => `${each.heading ?? ""} ${passageWords(...quoteParts(each))}`).join("\n");
}

function evidenceItem(item, side, finding, product, query, onPaper) {
  const tags = (each) => [RELATIONS[each.relation], finding.new.includes(each.text) && "new"].filter(Boolean);
  const quoted = (each) => [
    each.heading && el("p.heading", query.marked(each.heading)),
    passage(...quoteParts(each), featureMarker(each, query)),
    el("p.muted", tags(each).map((tag) => [el("span.tag", tag), " "]), joinWithDots(product.nameOf(each.source ?? ""), place(each))),
  ];
  const similar = () => el("ul.similar", item.also.map((each) => el("li", quoted(each))));
  const body = el(
    "div",
    meter(item.score),
    quoted(item),
    item.also.length > 0 && (onPaper ? similar() : disclosure(count(item.also.length, "similar sentence"), similar)),
    onPaper ? printedDecision(item.key) : quoteControls(item, side),
  );
  return el("li.quote", live(body, () => body.classList.toggle("rejected", decisions.get(item.key).verdict === "rejected")));
}

/** What a search has found, or the assessor has decided on, comes first: the rest is drawn in steps. */
function evidenceList(side, finding, product, query, onPaper) {
  const rank = (item) => (query.any?.test(quoteWords(item)) ? 0 : decisions.get(item.key).verdict ? 1 : 2);
  const items = finding[SIDES[side]].toSorted((one, other) => rank(one) - rank(other));
  const list = el("ol.quotes");
  const draw = (item) => evidenceItem(item, side, finding, product, query, onPaper);
  const more = drawInSteps(list, items, draw, onPaper ? items.length : EVIDENCE_AT_A_TIME);
  return items.length > 0 && [el("p.eyebrow", `${SIDES[side]} (${items.length})`), list, more];
}

function findingEvidence(finding, product, query, onPaper) {
  const { name, meaning } = STATUSES[finding.machine];
  const heading = live(el("h4"), (node) => fill(node, statusSign(statusOf(finding)), ` ${product.product}: ${STATUSES[statusOf(finding)].name}`));
  const why = finding.reason ?? (evidenceOf(finding).length === 0 && `${meaning[0].toUpperCase()}${meaning.slice(1)}.`);
  return el(
    "section.finding",
    heading,
    el("p.muted", joinWithDots(`Machine: ${name}`, finding.change && `since the earlier run: ${finding.change}`, why)),
    onPaper ? printedDecision(finding.key) : [cellControls(finding), flaggedNotice((each) => each.product === product.product && each.id === SUBJECTS.get(finding.key).id, false)],
    Object.keys(SIDES).map((side) => evidenceList(side, finding, product, query, onPaper)),
  );
}

/** What a requirement asks, and the evidence of the products at `indexes`. */
function requirementEvidence(requirement, indexes, query, onPaper) {
  const { id, general_id: general, text, findings } = requirement;
  return el(
    "div.evidence",
    el("p.asked", query.marked(text), general && general !== id && el("span.muted", ` (${id} is this component's form of ${general}.)`)),
    el("div.findings", { style: { "--across": Math.min(indexes.length, 4) } }, indexes.map((index) => findingEvidence(findings[index], DATA.products[index], query, onPaper))),
  );
}

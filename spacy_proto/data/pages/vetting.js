// The report of `vet`: requirements down, products across.

const REQUIREMENTS_AT_A_TIME = 100;
const GRID_STEPS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };
const { products: PRODUCTS, requirements: REQUIREMENTS } = DATA;
const EVERY_PRODUCT = PRODUCTS.map((_, index) => index);

for (const product of PRODUCTS) product.nameOf = shortNames(product.documents.map(({ source }) => source ?? ""));

const SEARCHABLE = REQUIREMENTS.map(({ id, general_id, title, text, findings }) => [
  id, general_id, title, text,
  ...findings.flatMap(evidenceOf).flatMap((item) => [item, ...item.also].map((each) => passageWords(...quoteParts(each)))),
].join("\n"));

/** A number stands for a product where its name has no room. */
function productName(index) {
  return [PRODUCTS.length > 1 && el("span.number", index + 1), el("span.product", PRODUCTS[index].product)];
}

function productCard({ documents, unread }, index, onPaper) {
  const counts = tally(REQUIREMENTS.map(({ findings }) => findings[index].status));
  const present = Object.keys(STATUSES).filter((status) => counts.has(status));
  const applicable = REQUIREMENTS.length - (counts.get("not_applicable") ?? 0);
  const sources = () => el("ul.sources", documents.map(({ source, title, sha256 }) =>
    el("li", title && `${title} `, el("span.muted", joinWithDots(source, sha256 && `SHA-256 ${sha256.slice(0, 12)}`)))));
  const read = joinWithDots(count(documents.length, "document"), unread.length > 0 && `${unread.length} unread`);
  return el(
    "article.card.stack",
    el("h3", productName(index)),
    el("p", el("strong.figure", counts.get("claimed") ?? 0), ` of ${applicable.toLocaleString("en")} claimed`),
    el("div.bar", { "aria-hidden": "true" }, present.filter((status) => status !== "not_applicable").map((status) =>
      el(`span.${status}`, { style: { "flex-grow": counts.get(status) } }))),
    el("p.row.counts", present.filter((status) => status !== "claimed").map((status) =>
      el("span", statusSign(status), ` ${counts.get(status)} ${STATUSES[status].name.toLowerCase()}`))),
    onPaper ? [el("p.muted", read), sources()] : disclosure(read, sources),
  );
}

function vettingHead(onPaper) {
  const { title, component, level } = DATA.catalogue;
  const inProduct = (product, source) => joinWithDots(PRODUCTS.length > 1 && product.product, source);
  const warnings = PRODUCTS.flatMap((product) => product.documents.flatMap(({ source, warnings }) =>
    warnings.map((each) => ({ ...each, source: inProduct(product, product.nameOf(source ?? "")) }))));
  const unread = PRODUCTS.flatMap((product) => product.unread.map((each) => ({ ...each, source: inProduct(product, each.source) })));
  const models = new Set(PRODUCTS.map(({ model }) => model));
  return [
    el(
      "header.stack",
      el("p.eyebrow", "spacy-proto vetting"),
      el("h1", `${PRODUCTS.length === 1 ? PRODUCTS[0].product : count(PRODUCTS.length, "product")} against ${title}`),
      el("p.muted", joinWithDots(component && `component type: ${component}`, level && `security level ${level}`, count(REQUIREMENTS.length, "requirement"), ...models)),
    ),
    DATA.notes.length > 0 && el("div.notice.notes", { role: "note" }, el("ul", DATA.notes.map((note) => el("li", note)))),
    unreadNotice(unread),
    warningsNotice(warnings, onPaper),
    el("h2.visually-hidden", "Products"),
    el("div.products", PRODUCTS.map((product, index) => productCard(product, index, onPaper))),
  ];
}

function statusLegend() {
  const used = new Set(REQUIREMENTS.flatMap(({ findings }) => findings.map(({ status }) => status)));
  return el("p.row.muted.statuses", Object.entries(STATUSES).filter(([status]) => used.has(status)).map(([status, { name, meaning }]) =>
    el("span", statusSign(status), " ", el("strong", name), `: ${meaning}`)));
}

function requirementName({ id, title, text }, query) {
  const name = title ?? (text?.length > 100 ? `${text.slice(0, 99)}…` : text);
  return [el("strong", query.marked(id)), " ", el("span", query.marked(name))];
}

function requirementRow(requirement, query) {
  let opened = null;
  const toggle = (button, indexes) => {
    const wasOpen = opened === button;
    if (opened) row.nextSibling.remove();
    opened?.setAttribute("aria-expanded", false);
    opened = wasOpen ? null : button;
    if (!opened) return;
    opened.setAttribute("aria-expanded", true);
    const onkeydown = ({ key }) => key === "Escape" && (button.focus(), toggle(button));
    row.after(el("tr.opened", { onkeydown }, el("td", { colspan: PRODUCTS.length + 1 }, requirementEvidence(requirement, indexes, query, false))));
  };
  const opener = (selector, indexes, label, content) =>
    el(selector, { "aria-expanded": "false", "aria-label": label, title: label, onclick: ({ currentTarget }) => toggle(currentTarget, indexes) }, content);
  const cell = (finding, index) => {
    const { name } = STATUSES[finding.status];
    const number = evidenceOf(finding).length;
    const label = `${requirement.id}, ${PRODUCTS[index].product}: ${name}${number ? `, ${count(number, "sentence")}` : ""}`;
    const content = [statusSign(finding.status), el("span.word", name), number > 0 && el("span.amount", number)];
    return el("td", opener(`button.cell.${finding.status}`, [index], label, content));
  };
  const row = el(
    "tr.requirement",
    { onkeydown: ({ key }) => key === "Escape" && opened && toggle(opened) },
    el("th", { scope: "row" }, opener("button", EVERY_PRODUCT, null, requirementName(requirement, query))),
    requirement.findings.map(cell),
  );
  return row;
}

/** A group's counts are of all its requirements, whatever the filters leave. */
function groupRow(group) {
  const members = REQUIREMENTS.filter((each) => each.group === group);
  const share = (index) => {
    const statuses = members.map(({ findings }) => findings[index].status).filter((status) => status !== "not_applicable");
    const claimed = statuses.filter((status) => status === "claimed").length;
    return el("td", `${claimed}/${statuses.length}`, el("span.word", " claimed"));
  };
  return el("tr.group", el("th", { scope: "row" }, group ?? "Other"), EVERY_PRODUCT.map(share));
}

function rowsOf(found, query) {
  return (requirement, index) => [
    ...(requirement.group !== (found[index - 1]?.group ?? null) ? [groupRow(requirement.group)] : []),
    requirementRow(requirement, query),
  ];
}

function moveInGrid(event) {
  const [step, row] = [GRID_STEPS[event.key], event.target.closest("tr.requirement")];
  if (!step || !row || event.altKey || event.metaKey) return;
  const rows = [...row.parentNode.querySelectorAll("tr.requirement")];
  const column = event.target.parentNode.cellIndex;
  rows[rows.indexOf(row) + step[0]]?.cells[column + step[1]]?.firstChild.focus();
  event.preventDefault();
}

function grid(body) {
  return el(
    PRODUCTS.length > 4 ? "table.grid.crowded" : PRODUCTS.length > 1 ? "table.grid.several" : "table.grid",
    { onkeydown: moveInGrid, style: { "--products": PRODUCTS.length } },
    el("thead", el("tr", el("th", { scope: "col" }, "Requirement"), EVERY_PRODUCT.map((index) => el("th", { scope: "col" }, productName(index))))),
    body,
  );
}

function printedEvidence(found, query) {
  const sections = found.flatMap((requirement) => {
    const indexes = EVERY_PRODUCT.filter((index) => evidenceOf(requirement.findings[index]).length > 0);
    if (indexes.length === 0) return [];
    return el("section.printed", el("h3", requirementName(requirement, query)), requirementEvidence(requirement, indexes, query, true));
  });
  return sections.length > 0 && [el("h2", "Evidence"), sections];
}

function showVetting() {
  const groups = [...new Set(REQUIREMENTS.map(({ group }) => group).filter(Boolean))];
  const tests = {
    evidence: (findings) => findings.some((finding) => evidenceOf(finding).length > 0),
    differing: (findings) => findings.some(({ status }) => status !== findings[0].status),
  };
  const controls = {
    typed: searchBox("Search", "A requirement, or words of the evidence"),
    group: selectBox("Group", [["", "All groups"], ...groups.map((group, index) => [index, group])]),
    status: selectBox("Status", [
      ["", "All statuses"],
      ...Object.entries(STATUSES).map(([status, { name }]) => [status, name]),
      ["evidence", "With evidence"],
      ...(PRODUCTS.length > 1 ? [["differing", "Products differ"]] : []),
    ]),
  };
  const [status, body, more] = [el("p.muted", { role: "status" }), el("tbody"), el("div")];
  let found, query;
  const bar = filterBar(controls, (chosen) => {
    query = new Query(chosen.typed);
    const test = tests[chosen.status] ?? ((findings) => !chosen.status || findings.some((each) => each.status === chosen.status));
    found = REQUIREMENTS.filter(({ group, findings }, index) =>
      (!chosen.group || group === groups[chosen.group]) && test(findings) && query.matches(SEARCHABLE[index]));
    fill(status, `${found.length.toLocaleString("en")} of ${count(REQUIREMENTS.length, "requirement")}`);
    fill(more, drawInSteps(body, found, rowsOf(found, query), REQUIREMENTS_AT_A_TIME));
  });
  const hint = el("p.muted", "A cell counts its sentences. Choose it, or a requirement, to read them.");
  showReport(
    [vettingHead(false), el("h2", "Coverage"), bar, statusLegend(), el("div.row.caption", status, hint), grid(body), more],
    () => [
      vettingHead(true), el("h2", "Coverage"), el("p.muted", status.textContent), filtersInWords(controls), statusLegend(),
      grid(el("tbody", found.map(rowsOf(found, query)))), printedEvidence(found, query),
    ],
  );
}

showVetting();

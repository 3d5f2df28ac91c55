// What stands above the grid of `vet`: its scope, notes and warnings, and each product's totals.

const { products: PRODUCTS, requirements: REQUIREMENTS } = DATA;

for (const product of PRODUCTS) product.nameOf = shortNames(product.documents.map(({ source }) => source ?? ""));

function productTotals(index) {
  const counts = tally(REQUIREMENTS.map(({ findings }) => statusOf(findings[index])));
  const present = Object.keys(STATUSES).filter((status) => counts.has(status));
  const applicable = REQUIREMENTS.length - (counts.get("not_applicable") ?? 0);
  const [claimed, machine] = [counts.get("claimed") ?? 0, REQUIREMENTS.filter(({ findings }) => findings[index].machine === "claimed").length];
  return [
    el("p", el("strong.figure", claimed), ` of ${applicable.toLocaleString("en")} claimed`, claimed !== machine && el("span.muted", ` (machine: ${machine})`)),
    el("div.bar", { "aria-hidden": "true" }, present.filter((status) => status !== "not_applicable").map((status) =>
      el(`span.${status}`, { style: { "flex-grow": counts.get(status) } }))),
    el("p.row.counts", present.filter((status) => status !== "claimed").map((status) =>
      el("span", statusSign(status), ` ${counts.get(status)} ${STATUSES[status].name.toLowerCase()}`))),
  ];
}

function productCard({ product, documents, unread }, index, onPaper) {
  const sources = () => el("ul.sources", documents.map(({ source, title, sha256 }) =>
    el("li", title && `${title} `, el("span.muted", joinWithDots(source, sha256 && `SHA-256 ${sha256.slice(0, 12)}`)))));
  const read = joinWithDots(count(documents.length, "document"), unread.length > 0 && `${unread.length} unread`);
  return el(
    "article.card.stack",
    el("h3", product),
    live(el("div.stack"), (node) => fill(node, productTotals(index))),
    onPaper ? [el("p.muted", read), sources()] : disclosure(read, sources),
  );
}

function vettingHeader() {
  return el(
    "header.stack",
    el("p.eyebrow", "spacy-proto vetting"),
    el("h1", `${PRODUCTS.length === 1 ? PRODUCTS[0].product : count(PRODUCTS.length, "product")} against ${DATA.scope}`),
    el("p.muted", joinWithDots(count(REQUIREMENTS.length, "requirement"), ...new Set(PRODUCTS.map(({ model }) => model)))),
  );
}

function changesNotice() {
  const items = REQUIREMENTS.flatMap(({ id, general_id: requirement, findings }) => findings.flatMap(({ change }, index) => {
    const { product } = PRODUCTS[index];
    return change ? el("li", el("a", { href: `#${new URLSearchParams({ requirement, product })}` }, `${product}, ${id}`), `: ${change}`) : [];
  }));
  return items.length > 0 && el("div.notice.changes", el("strong", `${count(items.length, "cell")} changed since the earlier run`), el("ul", items));
}

function statusLegend() {
  return el("p.row.muted.statuses", Object.entries(STATUSES).map(([status, { name, meaning }]) =>
    el("span", statusSign(status), " ", el("strong", name), `: ${meaning}`)));
}

/** On a phone it is folded, so that the grid follows the search. Its summary counts what needs a look. */
function overview(onPaper) {
  const inProduct = (product, source) => joinWithDots(PRODUCTS.length > 1 && product.product, source);
  const warnings = PRODUCTS.flatMap((product) => product.documents.flatMap(({ source, warnings }) =>
    warnings.map((each) => ({ ...each, source: inProduct(product, product.nameOf(source ?? "")) }))));
  const unread = PRODUCTS.flatMap((product) => product.unread.map((each) => ({ ...each, source: inProduct(product, each.source) })));
  const parts = [
    DATA.notes.length > 0 && el("div.notice.notes", { role: "note" }, el("ul", DATA.notes.map((note) => el("li", note)))),
    unreadNotice(unread),
    warningsNotice(warnings, onPaper),
    changesNotice(),
    flaggedNotice(() => true, onPaper),
    el("h2.visually-hidden", "Products"),
    el("div.products", PRODUCTS.map((product, index) => productCard(product, index, onPaper))),
    statusLegend(),
  ];
  if (onPaper) return parts;
  const summary = live(el("summary"), (node) => {
    const flagged = decisions.all().filter(({ flag }) => flag).length;
    fill(node, joinWithDots("Totals and notes", unread.length > 0 && `${unread.length} unread`,
      warnings.length > 0 && count(warnings.length, "warning"), flagged > 0 && `${flagged} flagged`));
  });
  const phone = matchMedia("screen and (max-width: 640px)");
  const details = el("details.overview", { open: !phone.matches }, summary, el("div.stack", parts));
  phone.addEventListener("change", () => (details.open = !phone.matches));
  return details;
}

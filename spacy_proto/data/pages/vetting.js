// The report of `vet`: requirements down, products across.

const REQUIREMENTS_AT_A_TIME = 100;
const GRID_STEPS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };
const EVERY_PRODUCT = PRODUCTS.map((_, index) => index);
const QUOTED = new Map(REQUIREMENTS.flatMap(({ findings }) => findings.map((each) => [each, evidenceOf(each).map(quoteWords).join("\n")])));

/** The decisions on a cell and on its quotes. */
function decisionsOn(finding) {
  return [finding, ...evidenceOf(finding)].map(({ key }) => decisions.get(key)).filter(({ verdict, remark }) => verdict || remark);
}

function requirementWords({ id, general_id: general, title, text }) {
  return [id, general, title, text].join("\n");
}

/** Whether the search finds something in one product's quotes or remarks, and the rest in the requirement. */
function isFoundIn(requirement, finding, query) {
  if (!query.any) return false;
  const words = [QUOTED.get(finding), ...decisionsOn(finding).map(({ remark }) => remark)].join("\n");
  const asked = requirementWords(requirement);
  return query.matches(query.matches(asked) ? words : `${asked}\n${words}`);
}

function requirementName({ id, title, text }, query) {
  const name = title ?? (text?.length > 100 ? `${text.slice(0, 99)}…` : text);
  return [el("strong", query.marked(id)), " ", el("span", query.marked(name))];
}

function drawCell(button, requirement, index, isFound) {
  const finding = requirement.findings[index];
  const [status, number, isDecided] = [statusOf(finding), evidenceOf(finding).length, decisionsOn(finding).length > 0];
  const label = [
    `${requirement.id}, ${PRODUCTS[index].product}: ${STATUSES[status].name}`, number > 0 && count(number, "sentence"),
    isDecided && `assessed (machine: ${STATUSES[finding.machine].name})`, finding.change && "changed", isFound && "matches the search",
  ].filter(Boolean).join(", ");
  if (button.title === label) return;
  Object.assign(button, { className: `cell ${status}`, title: label, ariaLabel: label });
  const marks = joinWithDots(isDecided && `✎\u00a0${status === finding.machine ? "assessed" : `machine: ${STATUSES[finding.machine].name.toLowerCase()}`}`, finding.change && "changed");
  fill(
    button,
    el("span.product", PRODUCTS[index].product), statusSign(status), el("span.word", STATUSES[status].name),
    number > 0 && el("span.amount", number), (isFound || marks) && el("span.marks", isFound && [el("mark", "match"), " "], marks),
  );
}

/** Each button knows the part of the address that opens it. */
function requirementRow(requirement, query) {
  const opener = (product, ...content) =>
    Object.assign(el("button", { "aria-expanded": "false" }, content), { opens: { requirement: requirement.general_id, product } });
  const cell = (finding, index) => {
    const isFound = isFoundIn(requirement, finding, query);
    return el(isFound ? "td.found" : "td", live(opener(PRODUCTS[index].product), (button) => drawCell(button, requirement, index, isFound), [finding]));
  };
  return el("tr.requirement", el("th", { scope: "row" }, opener("", requirementName(requirement, query))), requirement.findings.map(cell));
}

/** A group's counts are of all its requirements, whatever the filters leave. */
function groupRow(group) {
  const members = REQUIREMENTS.filter((each) => each.group === group);
  const share = (index) => live(el("td"), (node) => {
    const statuses = members.map(({ findings }) => statusOf(findings[index])).filter((status) => status !== "not_applicable");
    const claimed = statuses.filter((status) => status === "claimed").length;
    fill(node, `${claimed}/${statuses.length}`, el("span.word", " claimed"));
  }, members.map(({ findings }) => findings[index]));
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
    el("thead", el("tr", el("th", { scope: "col" }, "Requirement"), PRODUCTS.map(({ product }) => el("th", { scope: "col" }, product)))),
    body,
  );
}

function printedEvidence(found, query) {
  const sections = found.flatMap((requirement) => {
    const indexes = EVERY_PRODUCT.filter((index) => [evidenceOf, decisionsOn].some((list) => list(requirement.findings[index]).length > 0));
    if (indexes.length === 0) return [];
    return el("section.printed", el("h3", requirementName(requirement, query)), requirementEvidence(requirement, indexes, query, true));
  });
  return sections.length > 0 && [el("h2", "Evidence"), sections];
}

/** The choices under "Status": a name, and a test of a requirement's findings. */
const STATUS_FILTERS = {
  ...Object.fromEntries(Object.entries(STATUSES).map(([status, { name }]) => [status, [name, (findings) => findings.some((each) => statusOf(each) === status)]])),
  evidence: ["With evidence", (findings) => findings.some((each) => evidenceOf(each).length > 0)],
  assessed: ["Assessed", (findings) => findings.some((each) => decisionsOn(each).length > 0)],
  changed: ["Changed since the earlier run", (findings) => findings.some(({ change }) => change)],
  ...(PRODUCTS.length > 1 && { differing: ["Products differ", (findings) => new Set(findings.map((each) => statusOf(each))).size > 1] }),
};

/** "3 of 58 requirements · in the evidence of alpha (2), beta (1)" */
function foundInWords(found, query) {
  const numbers = EVERY_PRODUCT.map((index) => found.filter((each) => isFoundIn(each, each.findings[index], query)).length);
  const products = EVERY_PRODUCT.filter((index) => numbers[index]).map((index) => `${PRODUCTS[index].product} (${numbers[index]})`);
  return joinWithDots(`${found.length.toLocaleString("en")} of ${count(REQUIREMENTS.length, "requirement")}`, products.length > 0 && `in the evidence of ${products.join(", ")}`);
}

function showVetting() {
  const groups = [...new Set(REQUIREMENTS.map(({ group }) => group).filter(Boolean))];
  const controls = {
    search: searchBox("Search", "A requirement, or words of the evidence"),
    group: selectBox("Group", [["", "All groups"], ...groups.map((group) => [group, group])]),
    status: selectBox("Status", [["", "All statuses"], ...Object.entries(STATUS_FILTERS).map(([value, [name]]) => [value, name])]),
  };
  const [caption, body, more] = [el("p.muted", { role: "status" }), el("tbody"), el("div")];
  const chosen = () => Object.fromEntries(Object.entries(controls).map(([name, { control }]) => [name, control.value]));
  let found, query, opened;

  // The row that an address names is shown, even if a decision has since taken it out of the filter.
  const drawRows = (named) => {
    const { search, group, status } = chosen();
    query = new Query(search);
    found = REQUIREMENTS.filter((each) => each.general_id === named || (
      (!group || each.group === group) && (!status || STATUS_FILTERS[status][1](each.findings))
      && (query.matches(requirementWords(each)) || each.findings.some((finding) => isFoundIn(each, finding, query)))));
    fill(caption, foundInWords(found, query));
    const step = Math.max(REQUIREMENTS_AT_A_TIME, found.findIndex((each) => each.general_id === named) + 1);
    fill(more, drawInSteps(body, found, rowsOf(found, query), step));
  };
  const open = (button) => {
    body.querySelector(".opened")?.remove();
    opened?.setAttribute("aria-expanded", false);
    opened = button;
    if (!button) return;
    const { requirement: id, product } = button.opens;
    const indexes = EVERY_PRODUCT.filter((index) => !product || PRODUCTS[index].product === product);
    const evidence = requirementEvidence(found.find((each) => each.general_id === id), indexes, query, false);
    button.setAttribute("aria-expanded", true);
    button.closest("tr").after(el("tr.opened", el("td", { colspan: PRODUCTS.length + 1 }, evidence)));
  };
  const toggle = (button) => {
    const { top } = button.getBoundingClientRect();
    open(button === opened ? null : button);
    button.focus({ preventScroll: true });
    scrollBy(0, button.getBoundingClientRect().top - top); // evidence above it may have closed
    address.write(opened?.opens ?? { requirement: null, product: null });
  };
  const filter = () => {
    open(null);
    drawRows();
    address.write({ ...chosen(), requirement: null, product: null }, "search");
  };
  body.addEventListener("click", ({ target }) => target.closest("button")?.opens && toggle(target.closest("button")));
  body.addEventListener("keydown", ({ key }) => key === "Escape" && opened && toggle(opened));

  const bar = el("div.filters", { role: "search", oninput: filter }, Object.values(controls));
  const hint = el("p.muted.hint", "A cell counts its sentences. Choose it, or a requirement, to read them and decide.");
  showReport(
    [vettingHeader(), overview(false), el("h2.coverage", "Coverage"), bar, el("div.row.caption", caption, hint), grid(body), more, saveBar()],
    () => [
      vettingHeader(), overview(true), el("h2", "Coverage"), el("p.muted", caption.textContent), filtersInWords(controls),
      grid(el("tbody", found.map(rowsOf(found, query)))), printedEvidence(found, query),
    ],
  );
  address.follow((state) => {
    for (const [name, { control }] of Object.entries(controls)) {
      control.value = state[name] ?? "";
      if (control.selectedIndex < 0) control.selectedIndex = 0;
    }
    drawRows(state.requirement);
    open([...body.querySelectorAll("button")].find(({ opens }) => opens.requirement === state.requirement && opens.product === (state.product ?? "")));
    opened?.focus({ preventScroll: true });
    opened?.scrollIntoView();
  });
}

showVetting();

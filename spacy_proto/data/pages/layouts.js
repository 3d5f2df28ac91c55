// The layouts of a report: a diagram each, and what the document says of each field.

const LAYOUTS_AT_A_TIME = 10;
const MEANINGS = new Map(DATA.categories);
const FIELD_STEPS = { ArrowLeft: -1, ArrowRight: 1 };

// A phone that is turned has room for other rows.
NARROW.addEventListener("change", () => {
  for (const card of document.querySelectorAll("main .layout")) card.dispatchEvent(new Event("redraw"));
});

function citation(fact) {
  return place(fact) && el("span.muted", ` (${place(fact)})`);
}

function valueInWords({ value, name }) {
  const hex = BigInt(value) > 9 ? ` (0x${BigInt(value).toString(16)})` : "";
  return [el("code", value + hex), name && `: ${name}`];
}

function lengthInWords(length, fields, mention) {
  const { index, unit_bits: unit, includes, added_bits: added } = length;
  const units = { 1: "bits", 8: "octets" }[unit] ?? `units of ${unit} bits`;
  const names = includes?.map((each) => fields[each].name);
  const isRun = names?.length > 3 && includes.at(-1) - includes[0] === names.length - 1;
  return [
    length.assumed ? "assumed to be given by " : "given by ", mention(index),
    unit !== null && `, in ${units}`,
    added !== 0 && `, ${added > 0 ? "plus" : "less"} ${count(Math.abs(added), "bit")}`,
    names?.length > 1 && `, counting ${isRun ? `${names[0]} to ${names.at(-1)}` : names.join(", ")}`,
    citation(length),
  ];
}

function presenceInWords(condition, mention) {
  if (!condition) return "optional";
  const tested = condition.indexes.map((index, position) => [position > 0 && " or ", mention(index)]);
  return [tested.length > 0 && ["when ", tested, ` = ${condition.value}: `], `“${condition.text}”`, citation(condition)];
}

function encodingInWords(field) {
  if (prefixBits(field)) return `a ${prefixBits(field)}-bit prefix counts its octets`;
  return field.encoding === "quic-varint" ? "QUIC variable-length integer of 1, 2, 4 or 8 octets" : field.encoding;
}

/** [name, content] for each fact that is known. `mention` draws the name of another field. */
function fieldFacts(fields, index, mention) {
  const field = fields[index];
  const governed = fields.flatMap(({ length_from, count_from, present_if }, other) =>
    [length_from?.index, count_from?.index, ...(present_if?.indexes ?? [])].includes(index) ? [other] : []);
  const values = field.values.map((value) => el("li", valueInWords(value), citation(value)));
  return [
    ["Constant", field.constant && [valueInWords(field.constant), citation(field.constant)]],
    ["Length", field.length_from && lengthInWords(field.length_from, fields, mention)],
    ["Encoding", encodingInWords(field)],
    ["Repeats", field.count_from ? ["as often as ", mention(field.count_from.index), " says", citation(field.count_from)] : field.repeats && "yes"],
    ["Present", (field.optional || field.present_if) && presenceInWords(field.present_if, mention)],
    ["Governs", governed.length > 0 && governed.map((other, position) => [position > 0 && ", ", mention(other)])],
    ["Values", values.length > 0 && el("ul.values", values)],
  ].filter(([, content]) => content);
}

function factList(facts) {
  return facts.length > 0 && el("dl.facts", facts.map(([name, content]) => [el("dt", name), el("dd", content)]));
}

function fieldDetail(layout, index, query, choose) {
  const field = layout.fields[index];
  const mention = (other) => el("button.link", { onclick: () => choose(other) }, layout.fields[other].name);
  const facts = fieldFacts(layout.fields, index, mention);
  const description = field.description;
  const where = (description && place(description)) || layoutPlace(layout);
  return [
    el("h4", field.name),
    field.category && el(
      "p", categoryKey(field.category),
      el("span.muted", ` ${joinWithDots(field.score !== null && `score ${field.score.toFixed(2)}`, MEANINGS.get(field.category))}`),
    ),
    factList([
      ["Source", joinWithDots(layout.document.name, where) || "not known"],
      ["Size", sizeInWords(field) + (field.offset === null ? ", at no fixed offset" : `, at bit offset ${field.offset}`)],
      ...facts.filter(([name]) => name !== "Values"),
    ]),
    description ? el("blockquote", query.marked(description.text)) : el("p.muted", "No description was found."),
    // There may be hundreds, so they come last.
    factList(facts.filter(([name]) => name === "Values")),
  ];
}

function fieldTable({ fields }) {
  // One entry often describes several fields.
  const described = ({ description }, index) => {
    const first = fields.findIndex((each) => each.description?.text === description.text);
    return first < index ? el("span.muted", `As for ${fields[first].name}.`) : [description.text, citation(description)];
  };
  const row = (field, index) => [
    el("strong", field.name),
    field.offset,
    field.bits ?? sizeInWords(field),
    field.category,
    [
      field.description && described(field, index),
      factList(fieldFacts(fields, index, (other) => fields[other].name)),
    ],
  ];
  return el("div.fields", dataTable(["Field", "Offset", "Bits", "Category", "Description"], fields.map(row)));
}

/** With its `source`, the section has its heading. */
function layoutPlace({ figure, section, page, first_line: line }, source) {
  return joinWithDots(figure && `Figure\u00a0${figure}`, place({ section: source ? sectionTitle(source, section) : section, page, line }));
}

function layoutHeading(layout, query) {
  const { document: source, section } = layout;
  const where = joinWithDots(DATA.documents.length > 1 && source.name, layoutPlace(layout, source), layout.kind !== "format" && layout.kind);
  const hasSentences = section && source.sentences.some((each) => each.section === section);
  return el(
    "div",
    el("h3", { tabindex: -1 }, query.marked(layout.name ?? "Layout")),
    el("p.muted", query.marked(where), hasSentences && el("span.screen-only", " · ", sectionLink(source, section, "its sentences"))),
  );
}

function legend({ fields }) {
  const has = (test) => fields.some(test);
  const shape = (name, text) => el("span.key", el(`i.shape.${name}`), text);
  return el(
    "p.row.legend",
    [...new Set(fields.map(({ category }) => category))].map(categoryKey),
    has(({ bits }) => bits === null) && shape("open", "variable, not to scale"),
    has(({ optional }) => optional) && shape("optional", "optional"),
    has(({ repeats }) => repeats) && shape("repeats", "repeats"),
  );
}

/** The card's `showField` takes the index of the field to describe, or null. */
function layoutCard(layout, query) {
  const panel = el("div.panel.stack", { "aria-live": "polite" });
  const figure = el("div.figure.stack");
  let chosen;
  const markChosen = () => {
    for (const box of figure.querySelectorAll(".box")) {
      const isChosen = Number(box.dataset.field) === chosen;
      box.classList.toggle("chosen", isChosen);
      if (box.matches("button")) box.setAttribute("aria-pressed", isChosen);
    }
  };
  const showField = (index) => {
    if (index === chosen) return;
    chosen = index;
    markChosen();
    panel.classList.toggle("empty", index === null);
    fill(panel, index === null ? el("p.muted", "Choose a field to see its description and source.") : [
      el("button.close", { "aria-label": "Close", onclick: () => choose(null) }, "×"),
      fieldDetail(layout, index, query, choose),
    ]);
    panel.scrollTop = 0;
  };
  const choose = (index, options) => {
    const focused = index ?? chosen;
    view.go({ layout: layout.id, field: index }, options);
    figure.querySelector(`button[data-field="${focused}"]`)?.focus();
  };
  const onkeydown = (event) => {
    if (event.key === "Escape" && chosen !== null) return choose(null);
    const next = Number(event.target.dataset.field) + FIELD_STEPS[event.key];
    if (event.altKey || event.metaKey || !layout.fields[next]) return;
    event.preventDefault();
    choose(next, { typed: "field" });
  };
  const onredraw = () => {
    fill(figure, drawDiagram(layout.fields, layout.document.kind, NARROW.matches, query, choose), legend(layout));
    markChosen();
  };
  onredraw();
  showField(null);
  const card = el(
    "article.card.stack.layout",
    { onkeydown, onredraw },
    layoutHeading(layout, query),
    linksInWords(layout.link),
    el("div.drawing", figure, panel),
    disclosure(`${count(layout.fields.length, "field")} as a table`, () => fieldTable(layout)),
  );
  return Object.assign(card, { layout, showField });
}

function printedLayout(layout, query) {
  const diagram = drawDiagram(layout.fields, layout.document.kind, false, query, () => {});
  return el("article.layout", el("div.figure.stack", layoutHeading(layout, query), linksInWords(layout.link), diagram, legend(layout)), fieldTable(layout));
}

function layoutsView(documents) {
  const layouts = documents.flatMap((each) => each.layouts);
  const categories = tally(layouts.flatMap(({ fields }) => fields.map(({ category }) => category)).filter(Boolean));
  const controls = {
    find: searchBox("Search layouts", "A name, field, figure, description or document"),
    category: selectBox("With a field of category", [["", "Any"], ...[...categories.keys()].sort().map((name) => [name, name])]),
    show: selectBox("Show", [["", "One at a time"], ["all", "All that match"]]),
  };
  const [status, list] = [el("p.muted", { role: "status" }), el("div.stack")];
  const cards = steppedList(list, LAYOUTS_AT_A_TIME);
  let found, query, first, drawn, card;
  // Beside the index, the card may be in sight already.
  const bringCard = () => {
    const { top } = card.getBoundingClientRect();
    if (top < 0 || top > innerHeight * 0.6) card.scrollIntoView();
  };
  const index = layoutIndex(documents, bringCard);
  const bar = filterBar(controls, ["layout", "field"], ({ find, category }) => {
    query = new Query(find);
    found = searchLayouts(layouts, query).filter(({ fields }) => !category || fields.some((field) => field.category === category));
    fill(status, `${found.length.toLocaleString("en")} of ${count(layouts.length, "layout")}`);
    first = index.set(found, query);
    drawn = null;
  });
  const show = (isArriving) => {
    bar.show();
    const named = layouts.find(({ id }) => id === view.state.layout);
    const chosen = named ?? (view.state.show ? found[0] : first);
    const wanted = view.state.show || !chosen ? found : (chosen.alone ??= [chosen]);
    if (wanted !== drawn) cards.set((drawn = wanted), (layout) => layoutCard(layout, query));
    cards.show(drawn.indexOf(chosen), isArriving);
    const field = named?.fields.findIndex((_, number) => `${number}` === view.state.field) ?? -1;
    for (const each of list.children) each.showField(each.layout === named && field >= 0 ? field : null);
    card = [...list.children].find((each) => each.layout === chosen);
    index.mark(chosen);
    if (!isArriving || !named || !card) return;
    bringCard();
    card.querySelector(field >= 0 ? "button.chosen" : "h3").focus();
  };
  const isOne = layouts.length === 1;
  return {
    total: layouts.length,
    screen: isOne ? cards.nodes : [bar.node, status, el("div.indexed", index.node, el("div.stack", cards.nodes))],
    show,
    paper: () => [view.state.show && [el("p.muted", status.textContent), filtersInWords(controls)], drawn.map((layout) => printedLayout(layout, query))],
  };
}

// The page of `decode`: each message's fields as a tree, beside its octets.

const MESSAGES_AT_A_TIME = 50;
const LONGEST_VALUE = 96;
const ROW_STEPS = { ArrowUp: -1, ArrowDown: 1 };
const FIELD_KEYS = ["depth", "name", "offset", "bits", "value", "meaning", "source"];

for (const [index, message] of DATA.messages.entries()) {
  message.id = `${index}`;
  message.fields = message.fields.map((row) => Object.fromEntries(FIELD_KEYS.map((key, index) => [key, row[index]])));
}

/** An offset in bits as its octet, and after a dot the bit within that. */
function octetOf(offset) {
  return `${Math.floor(offset / 8)}${offset % 8 ? `.${offset % 8}` : ""}`;
}

function octetsOf({ offset, bits }) {
  return [Math.floor(offset / 8), Math.ceil((offset + bits) / 8)];
}

/** Gives the `node`, and a cell for each octet. `owners` has the innermost field of each. */
function octetGrid({ hex, fields, problems }, choose) {
  const owners = [];
  fields.forEach((field, index) => {
    const [start, end] = octetsOf(field);
    for (let at = start; at < end; at += 1) {
      if (owners[at] === undefined || fields[owners[at]].depth < field.depth) owners[at] = index;
    }
  });
  const faulty = new Set(problems.map(([offset]) => Math.floor(offset / 8)));
  let isShaded = true;
  const cells = (hex.match(/../g) ?? []).map((digits, at) => {
    if (owners[at] !== owners[at - 1]) isShaded = !isShaded;
    const look = faulty.has(at) ? ".faulty" : owners[at] === undefined ? ".unread" : isShaded ? ".shaded" : "";
    return el(`span.octet${look}`, { title: fields[owners[at]]?.name, onclick: () => choose(owners[at]) }, digits);
  });
  const numbered = cells.map((cell, at) => [at % 8 === 0 && el(`span.at${at % 16 ? ".half" : ""}`, at), cell]);
  return { node: el("div.octets", { role: "img", "aria-label": count(cells.length, "octet") }, numbered), cells };
}

function fieldRows({ fields }, query, choose) {
  const shortened = (value) => (value?.length > LONGEST_VALUE ? `${value.slice(0, LONGEST_VALUE)}…` : value);
  const row = (field, index) => el(
    `tr${fields[index + 1]?.depth > field.depth && field.value === null ? ".group" : ""}`,
    { onclick: () => choose(index) },
    el("td.number", octetOf(field.offset)),
    el("td.number", field.bits),
    el("th", { scope: "row", style: { "--depth": field.depth } }, el("button", { tabindex: index ? -1 : 0 }, query.marked(field.name))),
    el("td", el("code", { title: field.value }, query.marked(shortened(field.value))), " ", el("span.meaning", query.marked(field.meaning))),
    el("td.source", field.source),
  );
  return fields.map(row);
}

function messageBody(message, query) {
  let chosen = null;
  const choose = (index) => {
    if (!rows[index]) return;
    chosen = index;
    const [start, end] = octetsOf(message.fields[index]);
    rows.forEach((row, at) => {
      row.classList.toggle("chosen", at === index);
      row.querySelector("button").tabIndex = at === index ? 0 : -1;
    });
    grid.cells.forEach((cell, at) => cell.classList.toggle("chosen", start <= at && at < end));
    rows[index].querySelector("button").focus();
    const { offsetTop } = grid.cells[start];
    const { scrollTop, clientHeight } = grid.node;
    if (offsetTop < scrollTop || offsetTop > scrollTop + clientHeight - 20) grid.node.scrollTop = offsetTop - 20;
  };
  const onkeydown = (event) => {
    if (!(event.key in ROW_STEPS)) return;
    event.preventDefault();
    choose((chosen ?? 0) + ROW_STEPS[event.key]);
  };
  const [rows, grid] = [fieldRows(message, query, choose), octetGrid(message, choose)];
  const header = ["Octet", "Bits", "Field", "Value", "Source"].map((name) => el("th", { scope: "col" }, name));
  return el(
    "div.stack.body",
    message.problems.length > 0 && el("div.notice.bad", el("ul", message.problems.map(([offset, text]) => el("li", `Octet ${octetOf(offset)}: ${text}`)))),
    message.hex && el("div.beside", el("table.tree", { onkeydown }, el("thead", el("tr", header)), el("tbody", rows)), grid.node),
  );
}

function messageHeading(message, query) {
  return [
    el("span.muted", message.place), " ",
    el("strong", query.marked(message.layout)), " ",
    el("span.muted", query.marked(joinWithDots(count(message.hex.length / 2, "octet"), message.route))), " ",
    message.problems.length > 0 && el("span.tag.bad", count(message.problems.length, "problem")),
  ];
}

/** `first` is open until the address says otherwise. */
function messageCard(message, query, first) {
  return el("article.card.message", addressedDisclosure("message", message.id, messageHeading(message, query), () => messageBody(message, query), first.id));
}

function showMessages() {
  const { messages } = DATA;
  const searchable = messages.map(({ place, layout, route, fields }) =>
    [place, layout, route, ...fields.flatMap(({ name, value, meaning }) => [name, value, meaning])].join("\n"));
  const layouts = [...tally(messages.map(({ layout }) => layout))].map(([name, number]) => [name, name, number]);
  const hasMisfits = messages.some(({ problems }) => problems.length > 0);
  const controls = {
    search: searchBox("Search messages", "A field, value, meaning or address"),
    layout: selectBox("Layout", layouts.length > 1 ? [["", "Any"], ...layouts] : [["", "Any"]]),
    fit: selectBox("Fit", hasMisfits ? [["", "Any"], ["no", "With problems"], ["yes", "Without problems"]] : [["", "Any"]]),
  };
  const [status, list] = [el("p.muted", { role: "status" }), el("div.stack.messages")];
  const cards = steppedList(list, MESSAGES_AT_A_TIME);
  let found, query;
  const bar = filterBar(controls, ["message"], ({ search, layout, fit }) => {
    query = new Query(search);
    found = messages.filter((each, index) =>
      query.matches(searchable[index]) && (!layout || each.layout === layout) && (!fit || (fit === "no") === each.problems.length > 0));
    fill(status, `${found.length.toLocaleString("en")} of ${count(messages.length, "message")}`);
    cards.set(found, (each) => messageCard(each, query, found[0]));
  });
  const head = () => [
    el("header.stack", el("p.eyebrow", "spacy-proto decode"), el("h1", DATA.title), el("p.muted", DATA.protocol), DATA.summary.map((line) => el("p", line))),
    DATA.left_out && el("p.notice", DATA.left_out),
  ];
  const printed = (each) => el("article.message", el("h3", messageHeading(each, query)), messageBody(each, query));
  showReport(
    [head(), messages.length > 1 && [bar.node, status], cards.nodes],
    () => [head(), el("p.muted", status.textContent), filtersInWords(controls), found.map(printed)],
  );
  view.start((isArriving) => {
    bar.show();
    const opened = view.list("message");
    cards.show(found.findLastIndex(({ id }) => opened.includes(id)), isArriving);
    showDisclosures(list, "message", isArriving);
  });
}

showMessages();

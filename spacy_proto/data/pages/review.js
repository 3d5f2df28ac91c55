// The labelling page: asks for a name, shows a row at a time, and ends with a list of the answers.

const LABEL_KEYS = "1234567890qwertyuiop";
const TOTAL = DATA.rows.length;

// The name is in the tab's history, so a reload keeps it and a new tab asks who is there.
const state = { labeller: null, index: 0, notice: null, showsDefinitions: true };
const main = el("main.wrap.stack.review");
const status = el("p.muted", { role: "status" });
const filePicker = el("input", { type: "file", hidden: true, onchange: resume });

const answerAt = (index) => answers.get(state.labeller, DATA.rows[index].id);
const labelText = (label) => label ?? "not sure";
const rowTitle = (row) => (DATA.task === "fields" ? String(row.name ?? "") || "(no name)" : String(row.text));

function firstUnanswered() {
  const index = DATA.rows.findIndex((_, each) => !answerAt(each));
  return index < 0 ? TOTAL : index;
}

function switchPerson(labeller) {
  state.labeller = labeller;
  history.replaceState({ page: DATA.id, labeller }, "");
  goToRow(labeller ? firstUnanswered() : 0);
}

function goToRow(index, announcement = "") {
  state.index = Math.min(Math.max(index, 0), TOTAL);
  state.notice = null;
  fill(status, announcement);
  render();
  main.querySelector("[data-start]").focus({ preventScroll: true });
  scrollTo(0, 0);
}

function answer(label) {
  const { index } = state;
  answers.give(state.labeller, DATA.rows[index].id, label);
  const next = DATA.rows.findIndex((_, each) => each > index && !answerAt(each));
  goToRow(next < 0 ? TOTAL : next, `Row ${index + 1}: ${labelText(label)}`);
}

function showNotice(text, isError = false) {
  state.notice = { text, isError };
  render();
  scrollTo(0, 0);
}

function save() {
  if (!answers.of(state.labeller).length) return showNotice("There is nothing to save yet.");
  showNotice(`Look for ${downloadLabels(state.labeller)} among your downloads.`);
}

async function resume() {
  const [file] = filePicker.files;
  if (!file) return;
  try {
    const { labeller, notes } = resumeFrom(await file.text());
    switchPerson(labeller);
    showNotice(notes);
  } catch (error) {
    showNotice(`${file.name} was not read. ${error.message}`, true);
  }
  filePicker.value = "";
}

function button(selector, onclick, ...children) {
  return el(`button${selector}`, { type: "button", onclick }, children);
}

const resumeButton = () => button("", () => filePicker.click(), "Resume from a file");

function notices() {
  const { notice } = state;
  return [
    (!answers.canStore || answers.unstored.size > 0) &&
      el(
        "p.notice.bad",
        { role: "alert" },
        "This browser is not keeping your answers. Save a file before you close or reload the page.",
      ),
    notice && el(notice.isError ? "p.notice.bad" : "p.notice", { role: "alert" }, notice.text),
  ];
}

function welcome() {
  const name = el("input", { id: "name", required: true, pattern: ".*\\S.*", maxlength: 60, "data-start": true });
  const onsubmit = (event) => {
    event.preventDefault();
    switchPerson(tidyName(name.value));
  };
  const returning = (person) =>
    button("", () => switchPerson(person), `Continue as ${person} (${answers.of(person).length} of ${TOTAL})`);
  return [
    el("h1", `Label ${count(TOTAL, "row")}`),
    el("p", DATA.question, " Pick a label for each row, or “Not sure”. Then save a file, and send it back."),
    notices(),
    answers.people().map(returning),
    el(
      "form.card.stack",
      { onsubmit },
      el("label", { for: "name" }, "Your name"),
      name,
      el("p.muted", "Each name has one vote. Use the same one each time, and one that nobody else uses."),
      el("button.primary", "Start"),
    ),
    resumeButton(),
    el("p.muted", "Your answers stay on this device until you send the file."),
  ];
}

function header() {
  const done = answers.of(state.labeller).length;
  return el(
    "header.stack",
    el(
      "div.row.spread",
      el("p", el("strong", `${done} of ${TOTAL} done`), ` by ${state.labeller}`),
      button(state.index === TOTAL ? ".primary" : "", save, "Save file", el("kbd", "s")),
    ),
    el("progress", { max: TOTAL, value: done, "aria-label": "Rows done" }),
  );
}

function rowCard({ row }) {
  const joined = (...parts) => parts.filter((part) => part && typeof part === "string").join(" · ");
  const around = joined(row.heading, row.columns && `columns: ${row.columns}`, row.layout, row.follows && `after “${row.follows}”`, row.precedes && `before “${row.precedes}”`);
  const origin = joined(String(row.source ?? "").split(/[\\/]/).pop(), row.member, place(row));
  const bits = Number(row.bits) > 0 && el("span.tag", count(Number(row.bits), "bit"));
  return el(
    "section.card.stack.subject",
    { tabindex: 0, "data-start": true, "aria-label": "The row to label" },
    el("p.eyebrow", `Row ${state.index + 1}`),
    DATA.task === "fields"
      ? [el("p.row", el("strong.text", rowTitle(row)), bits), el("p", String(row.description || "No description."))]
      : [joined(row.lead_in) && el("p.lead-in", row.lead_in), el("p.text", rowTitle(row))],
    [around, origin].map((text) => text && el("p.muted", text)),
  );
}

function choice(label, key, definition) {
  // The second tap of a double tap would label a row that nobody has read.
  const onclick = (event) => event.detail > 1 || answer(label);
  return el(
    "button.choice",
    { type: "button", onclick, "aria-pressed": String(answerAt(state.index)?.label === label), "aria-keyshortcuts": key },
    el("span.row.spread", el("strong", label ?? "Not sure"), key && el("kbd", key)),
    state.showsDefinitions && definition && el("span.muted", definition),
  );
}

function question() {
  const back = button("", () => goToRow(state.index - 1), "← Back");
  back.disabled = state.index === 0;
  const onchange = ({ target }) => {
    state.showsDefinitions = target.checked;
    render();
    main.querySelector("[type=checkbox]").focus();
  };
  return [
    rowCard(DATA.rows[state.index]),
    el("h1", DATA.question),
    el(
      state.showsDefinitions ? "div.choices" : "div.choices.short",
      DATA.labels.map(({ name, definition }, index) => choice(name, LABEL_KEYS[index], definition)),
      choice(null, "n", "You cannot tell. This is no vote."),
    ),
    el("nav.row.spread", back, status, button("", () => goToRow(state.index + 1), "Skip →")),
    el(
      "div.row.spread",
      el("label.row", el("input", { type: "checkbox", checked: state.showsDefinitions, onchange }), "Definitions"),
      button("", () => goToRow(TOTAL), "All answers"),
    ),
  ];
}

function overview() {
  const given = answers.of(state.labeller);
  const open = TOTAL - given.length;
  const unsaved = given.filter(({ inFile }) => !inFile).length;
  const entry = ({ row }, index) => {
    const given = answerAt(index);
    const tag = el(given?.label ? "span.tag" : "span.tag.warn", given ? labelText(given.label) : "open");
    return el("li", button(".entry", () => goToRow(index), el("span", `${index + 1}. ${rowTitle(row)}`), tag));
  };
  const copy = el("textarea", { readonly: true, rows: 5, "aria-label": "Your answers as text", onfocus: () => copy.select() });
  copy.value = labelFile(state.labeller);
  return [
    el("h1", { tabindex: -1, "data-start": true }, open ? `${count(open, "row")} left` : "All rows are done"),
    el("p", unsaved ? `Not yet in a file: ${count(unsaved, "answer")}. Save one, and send it back.` : given.length > 0 && "Send back the file that you saved last."),
    el(
      "div.row",
      button("", () => goToRow(TOTAL - 1), "← Back"),
      open > 0 && button("", () => goToRow(firstUnanswered()), "Go on"),
      resumeButton(),
      button("", () => switchPerson(null), "Change person"),
    ),
    el("details.stack", el("summary", "No download? Copy the file's text"), copy),
    el("ol.stack.entries", DATA.rows.map(entry)),
  ];
}

function render() {
  if (!state.labeller) fill(main, welcome());
  else fill(main, header(), notices(), state.index < TOTAL ? question() : overview());
}

addEventListener("keydown", (event) => {
  const isTyping = event.target.matches?.("textarea, input:not([type=checkbox])");
  if (!state.labeller || isTyping || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.toLowerCase();
  const label = key.length === 1 && DATA.labels[LABEL_KEYS.indexOf(key)];
  const isAsking = state.index < TOTAL;
  if (key === "arrowleft") goToRow(state.index - 1);
  else if (key === "arrowright") goToRow(state.index + 1);
  else if (key === "s") save();
  else if (key === "n" && isAsking) answer(null);
  else if (label && isAsking) answer(label.name);
  else return;
  event.preventDefault();
});

addEventListener("storage", ({ key }) => {
  if (key !== null && !key.startsWith(PREFIX)) return;
  answers.sync();
  if (state.labeller) render();
});

addEventListener("beforeunload", (event) => {
  if (answers.areAtRisk()) event.preventDefault();
});

document.body.append(main, filePicker);
answers.sync();
switchPerson(history.state?.page === DATA.id ? history.state.labeller : null);

// The controls with which an assessor decides, and saves what they have decided.

/** The buttons for a quote, by the side that the machine has put it on. */
const CHOICES = {
  claim: { claim: "Accept", rejected: "Reject", contradiction: "Contradiction" },
  contradiction: { contradiction: "Accept", rejected: "Reject", claim: "Claim" },
  lead: { claim: "Claim", contradiction: "Contradiction", rejected: "Reject" },
};
const VERDICTS = { claim: "counted as a claim", contradiction: "counted as a contradiction", rejected: "rejected" };

/**
 * `update` brings the node in line with the decisions, now and after each change, so that it keeps its focus.
 * With `findings`, it passes over a decision on any other cell, which keeps a large grid quick.
 */
function live(node, update, findings) {
  node.update = (changed) => (!changed || !findings || findings.some(({ key }) => changed.startsWith(key))) && update(node);
  node.dataset.live = "";
  node.update();
  return node;
}

function updateAll(changed) {
  for (const node of document.querySelectorAll("[data-live]")) node.update(changed);
}

function decide(key, changes) {
  decisions.change(key, changes);
  updateAll(key);
}

function remarkBox(key, label) {
  const oninput = ({ target }) => decide(key, { remark: target.value.trim() ? target.value : null });
  return live(el("textarea.remark", { rows: 1, "aria-label": label, placeholder: label, oninput }), (box) => {
    const remark = decisions.get(key).remark ?? "";
    if (box.value.trim() !== remark.trim()) box.value = remark;
  });
}

function printedDecision(key) {
  const { verdict, remark } = decisions.get(key);
  const said = verdict && (VERDICTS[verdict] ?? `set to ${STATUSES[verdict].name.toLowerCase()}`);
  return (verdict || remark) && el("p.said", el("strong", "Assessor: "), joinWithDots(said, remark));
}

/** Choosing a pressed button again undoes the verdict. */
function quoteControls({ key }, side) {
  const isChosen = (verdict) => decisions.get(key).verdict === verdict;
  const buttons = Object.entries(CHOICES[side]).map(([verdict, text]) => live(
    el(`button.as-${verdict}`, { title: `Have it ${VERDICTS[verdict]}`, onclick: () => decide(key, { verdict: isChosen(verdict) ? null : verdict }) }, text),
    (button) => button.setAttribute("aria-pressed", isChosen(verdict)),
  ));
  const box = remarkBox(key, "Remark on this quote");
  const ask = el("button", { title: "Add a remark", "aria-label": "Add a remark", onclick: () => (holder.classList.add("asked-for"), box.focus()) }, "✎");
  const holder = el("div.verdicts", { role: "group", "aria-label": "Decide on this quote" }, buttons, ask, box);
  return holder;
}

function cellControls(finding) {
  const following = el("option", { value: "" });
  const select = el(
    "select",
    { "aria-label": "Assessor's choice", onchange: () => decide(finding.key, { verdict: select.value || null }) },
    following,
    Object.entries(STATUSES).map(([status, { name }]) => el("option", { value: status }, name)),
  );
  live(select, () => {
    following.text = `By the quotes: ${STATUSES[statusOf(finding, null)].name}`;
    select.value = decisions.get(finding.key).verdict ?? "";
  });
  return el("div.cell-controls", select, remarkBox(finding.key, "Remark"));
}

/** The decisions that have lost their quote, requirement or product: all, or those of one cell. */
function flaggedNotice(isWanted, onPaper) {
  const item = ({ key, product, id, flag, quote, now }) => el(
    "li",
    el("p", el("strong", `${product}, ${id}: `), DATA.flags[flag], " ",
      !onPaper && el("button.link", { onclick: () => decide(key, { verdict: null, remark: null }) }, "Discard")),
    quote && el("p", `“${quote.text}”`, now && el("span.muted", ` Now: “${now}”`)),
    printedDecision(key),
  );
  return live(el("div.notice.flagged"), (notice) => {
    const flagged = decisions.all().filter((each) => each.flag && isWanted(each));
    const keys = flagged.map(({ key }) => key).join();
    notice.hidden = flagged.length === 0;
    if (notice.keys !== keys) fill(notice, el("p", el("strong", count(flagged.length, "flagged decision")), ": kept, but not counted"), el("ul", flagged.map(item)));
    notice.keys = keys;
  });
}

function saveBar() {
  const saving = (save) => () => (save(), updateAll());
  const savePage = saving(() => decisions.savePage());
  const canStore = () => decisions.canStore && decisions.unstored.size === 0;
  addEventListener("storage", () => (decisions.sync(), updateAll()));
  addEventListener("beforeunload", (event) => decisions.unsaved().some((key) => decisions.unstored.has(key)) && event.preventDefault());
  // The browser's own way of saving would leave the decisions out.
  addEventListener("keydown", (event) => (event.ctrlKey || event.metaKey) && event.key === "s" && (event.preventDefault(), savePage()));
  return el(
    "footer.saving.row",
    live(el("p.notice.bad", { role: "alert" }, "This browser cannot store your decisions. Save them before you close or reload the page."), (node) => (node.hidden = canStore())),
    live(el("p.muted"), (node) => {
      const unsaved = decisions.unsaved().length;
      fill(node, joinWithDots(count(decisions.all().length, "decision"), unsaved > 0 && `${count(unsaved, "change")} in no file yet`));
    }),
    el("button.primary", { onclick: savePage }, "Save page"),
    el("button", { onclick: saving(() => decisions.saveFile()) }, "Save decisions"),
  );
}

// Label files: JSON Lines, in which each line stands alone, so that files can be joined.

function labelFile(labeller) {
  const lines = DATA.rows.map(({ id, row }) => {
    const answer = answers.get(labeller, id);
    if (!answer) return "";
    const when = new Date(answer.time).toISOString();
    const line = { schema: DATA.schema, task: DATA.task, ...row, label: answer.label };
    const json = JSON.stringify({ ...line, labeller, labelled_at: when, row_id: id });
    // In ASCII it survives a message or an editor, and no line splitter can misread it.
    const escaped = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
    return `${json.replace(/[\x7f-\uffff]/g, escaped)}\n`;
  });
  return lines.join("");
}

/** Gives the file's name. */
function downloadLabels(labeller) {
  const person = personKey(labeller).replace(/[^\p{L}\p{N}]+/gu, "-");
  const name = `${DATA.task}-${DATA.id.slice(0, 6)}-${person}.jsonl`;
  download(name, labelFile(labeller), "application/jsonl");
  for (const answer of answers.of(labeller)) answers.keep({ ...answer, inFile: true });
  return name;
}

/** Takes in a saved file, and gives {labeller, notes}. If it throws, it has taken in nothing. */
function resumeFrom(text) {
  const found = [];
  text.split(/\r\n?|\n/).forEach((source, index) => {
    if (!source.trim()) return;
    const line = parseJson(source);
    if (line?.schema > DATA.schema) throw new Error("It was saved by a newer version of this page.");
    if (typeof line?.labeller !== "string") {
      throw new Error(`Line ${index + 1} is not an answer that a review page saved.`);
    }
    if (line.task !== DATA.task) throw new Error(`It is for ${line.task}, and this page is for ${DATA.task}.`);
    const { labeller, row_id: id, label } = line;
    found.push({ labeller: tidyName(labeller), id, label, time: Date.parse(line.labelled_at), inFile: true });
  });
  const usable = found.filter(isAnswer);
  if (!usable.length) throw new Error("It has no answer for a row of this page.");
  if (new Set(usable.map(({ labeller }) => personKey(labeller))).size > 1) {
    throw new Error("It has the answers of several people.");
  }
  const { labeller } = usable[0];
  const older = usable.filter((answer) => !answers.keep(answer)).length;
  const foreign = found.length - usable.length;
  const notes = [
    `Read ${count(usable.length, "answer")} by ${labeller}.`,
    older && `Kept ${count(older, "later answer")} from this browser.`,
    foreign && `Keep that file: this page has no place for ${foreign} of its answers, and will not save them.`,
  ];
  return { labeller, notes: notes.filter(Boolean).join(" ") };
}

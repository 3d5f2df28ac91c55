// What a page shows is one state, which stands in its address: controls change it, and the page follows.

const view = {
  /** Strings by name. They come from whoever wrote the link, so they are only compared, or shown as text. */
  state: {},

  /** Calls `show(isArriving)` after each change. One arrives by a link, a reload or Back, and is then led to the place. */
  start(show, home = {}) {
    this.show = show;
    address.follow((state) => {
      this.state = Object.keys(state).length > 0 ? state : { ...home };
      show(true);
    });
  },

  /** A run of changes to the name `typed` is one step for Back. */
  go(changes, { typed, isArriving = false } = {}) {
    for (const [name, value] of Object.entries(changes)) this.state[name] = String(value ?? "");
    address.write(this.state, typed);
    this.show(isArriving);
  },

  /** The parts of a value such as "MUST,SHALL". */
  list(name, otherwise = "") {
    return (this.state[name] || otherwise).split(",").filter(Boolean);
  },
};

/** A link to another view. It can be copied or opened beside this one, too. */
function viewLink(changes, content, options = { isArriving: true }) {
  const href = `#${new URLSearchParams(Object.entries(changes).filter(([, value]) => value != null))}`;
  const onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    view.go(changes, options);
  };
  return el("a", { href, onclick }, content);
}

/** Brings a node before the eye, and the keyboard to it or to `focused`. */
function leadTo(node, focused = node) {
  node?.scrollIntoView({ block: node.offsetHeight > innerHeight / 2 ? "start" : "center" });
  focused?.focus({ preventScroll: true });
}

/**
 * Controls, by the names that they have in the address. Using one also drops the `dependent` names.
 * `show` sets them from the address, and calls `changed` if they now differ.
 */
function filterBar(controls, dependent, changed) {
  const named = Object.entries(controls);
  const oninput = ({ target }) => {
    const [name] = named.find(([, { control }]) => control === target);
    const dropped = Object.fromEntries([...dependent, "shown"].map((each) => [each, null]));
    view.go({ ...dropped, [name]: target.value }, { typed: target.matches("input") ? name : null });
  };
  let before;
  const show = () => {
    const values = Object.fromEntries(named.map(([name]) => [name, view.state[name] ?? ""]));
    if (before === (before = JSON.stringify(values))) return;
    for (const [name, box] of named) {
      const [{ control }, value] = [box, values[name]];
      if (control.value !== value) control.value = value;
      if (control.selectedIndex !== -1) continue;
      // A filter that is not on offer, as one from another document, still holds, and so must be seen.
      control.append(el("option", { value, selected: true }, value));
      box.hidden = false;
    }
    changed(values);
  };
  return { node: el("div.filters", { role: "search", oninput }, Object.values(controls)), show };
}

/** A long list, of which the address says how much is `shown`. `show` draws that much, and at least up to an index. */
function steppedList(list, step) {
  const more = el("div");
  let restart;
  return {
    nodes: [list, more],
    set(items, draw) {
      restart = () => fill(more, drawInSteps(list, items, draw, step, (shown) => view.go({ shown }, { typed: "shown" })));
      restart();
    },
    show(index, isArriving) {
      const wanted = Math.max(Number(view.state.shown) || step, Math.ceil((index + 1) / step) * step);
      if (isArriving && more.firstChild.drawn > wanted) restart();
      more.firstChild.drawUpTo(wanted);
    },
  };
}

/** A `details` that is open while the address lists its `id` under `name`. Without that name, the id `first` is open. */
function addressedDisclosure(name, id, summary, content, first) {
  const onclick = (event) => {
    event.preventDefault();
    const others = view.list(name, first).filter((each) => each !== id && each !== "none");
    view.go({ [name]: (node.open ? others : [...others, id]).join() || (first && "none") });
  };
  const onfollow = () => {
    node.open = view.list(name, first).includes(id);
    if (node.open && node.children.length === 1) node.append(content());
  };
  const node = el("details", { "data-id": id, onfollow }, el("summary", { onclick }, summary));
  onfollow();
  return node;
}

/** Opens and closes the addressed disclosures under `root`, and may lead to the last one opened. */
function showDisclosures(root, name, isArriving) {
  const nodes = [...root.querySelectorAll("details[data-id]")];
  for (const node of nodes) node.dispatchEvent(new Event("follow"));
  const last = view.list(name).at(-1);
  const opened = isArriving && [...root.querySelectorAll("details[open][data-id]")].find(({ dataset }) => dataset.id === last);
  if (opened) leadTo(opened.closest("li") ?? opened, opened.firstChild);
}

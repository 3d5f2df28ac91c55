// A view's address: its state stands after the "#", so that a link, a reload and Back all show it.

const address = {
  lastTyped: null,

  /** The state, as strings by name. What is not set is absent. */
  read() {
    return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  },

  /**
   * Changes some names; "" or null removes one. Each change is a step for Back, but a run of
   * changes to the name `typed` is one step, so that Back does not undo a search letter by letter.
   */
  write(changes, typed = null) {
    const before = this.read();
    const changed = Object.keys(changes).filter((name) => String(changes[name] ?? "") !== (before[name] ?? ""));
    if (changed.length === 0) return;
    const isTyping = changed.includes(typed);
    const state = Object.entries({ ...before, ...changes }).filter(([, value]) => value != null && value !== "");
    try {
      history[isTyping && this.lastTyped === typed ? "replaceState" : "pushState"](null, "", `#${new URLSearchParams(state)}`);
    } catch {
      // A sandboxed frame, as in a notebook, has no address of its own. So keep the view's state elsewhere too.
    }
    this.lastTyped = isTyping ? typed : null;
  },

  /** Calls `show` with the state now, and whenever Back, Forward or an edit of the address changes it. */
  follow(show) {
    addEventListener("popstate", () => {
      this.lastTyped = null;
      show(this.read());
    });
    show(this.read());
  },
};

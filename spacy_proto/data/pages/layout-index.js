// Finding a layout: the index, which groups them as the protocol links them, and the search's ranking.

const INDEX_STEPS = { ArrowUp: -1, ArrowDown: 1 };

/**
 * A document's layouts as entries {layout, when} and groups {name, items}, each layout once.
 * A general form has its cases under it. What a field holds comes after its holder, so the index stays shallow.
 */
function indexItems(source, wanted) {
  const waiting = new Set(source.links.filter((link) => link.is_top));
  const left = new Set(source.layouts.filter((layout) => wanted.has(layout)));
  const itemsOf = (link) => {
    for (const { link: held } of link.holds) waiting.add(held);
    const layout = source.layouts[link.layout];
    const own = left.delete(layout) ? [{ layout, when: link.when }] : [];
    const cases = link.cases.flatMap(itemsOf);
    return cases.length > 0 ? [{ name: link.name, items: [...own, ...cases] }] : own;
  };
  const linked = [];
  for (const link of waiting) linked.push(...itemsOf(link)); // it grows meanwhile
  const others = [...left].map((layout) => ({ layout }));
  return linked.length > 0 && others.length > 0 ? [...linked, { name: "Not linked", items: others }] : [...linked, ...others];
}

/** Where a search looks in a layout, from the place that counts most. */
function searchedTexts(layout) {
  const { fields, link, document: source } = layout;
  return [
    [layout.name],
    [link?.name, layoutPlace(layout, source)],
    fields.map(({ name }) => name),
    [link?.when, ...fields.flatMap(({ description, values }) => [description?.text, ...values.map(({ name }) => name)])],
    [DATA.documents.length > 1 ? source.title : null],
  ].map((texts) => texts.join("\n"));
}

/** The layouts that match, best first: by where the words stand, then by how much of the title they make up. */
function searchLayouts(layouts, query) {
  const found = layouts.flatMap((layout) => {
    const { patterns, wholeWords } = query.within(layout.document.names);
    const texts = (layout.texts ??= searchedTexts(layout));
    const places = patterns.map((pattern) => texts.findIndex((text) => pattern.test(text)));
    const inTitle = wholeWords.map((pattern) => texts[0].match(pattern)?.join("").length ?? 0);
    const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
    const rank = sum(places) - inTitle.filter(Boolean).length - sum(inTitle) / (texts[0].length + 1);
    return places.includes(-1) ? [] : [{ layout, rank }];
  });
  return found.sort((a, b) => a.rank - b.rank).map(({ layout }) => layout);
}

function indexList(items, query) {
  const total = (item) => item.items?.reduce((sum, each) => sum + total(each), 0) ?? 1;
  const group = (item) => el("details", { open: true }, el("summary", item.name, " ", el("span.muted", total(item))), indexList(item.items, query));
  const entry = ({ layout, when, where }) => {
    const about = joinWithDots(where, when, place({ section: layout.section, page: !layout.section && layout.page }));
    const link = viewLink({ tab: "layouts", layout: layout.id, field: null }, [query.marked(layout.name ?? "Layout"), el("span.muted", about)], {});
    return Object.assign(link, { layout, tabIndex: -1 });
  };
  return el("ul", items.map((item) => el("li", item.items ? group(item) : entry(item))));
}

/** `set` lists some layouts, by rank or else by group, and gives the one that it lists first. `mark` shows the chosen one. */
function layoutIndex(documents, onChosen) {
  const links = () => [...node.querySelectorAll("a")];
  const onkeydown = (event) => {
    const shown = links().filter((link) => !link.closest("details:not([open])"));
    const next = event.target.layout && shown[shown.indexOf(event.target) + INDEX_STEPS[event.key]];
    if (!next) return;
    event.preventDefault();
    view.go({ layout: next.layout.id, field: null }, { typed: "layout" });
    next.focus();
  };
  const node = el("nav.index", { "aria-label": "Index of layouts", onkeydown, onclick: (event) => event.defaultPrevented && onChosen() });
  const grouped = (wanted) => documents.length === 1 ? indexItems(documents[0], wanted)
    : documents.map((each) => ({ name: each.name, items: indexItems(each, wanted) })).filter(({ items }) => items.length > 0);
  return {
    node,
    set(layouts, query) {
      const ranked = () => layouts.map((layout) => ({ layout, when: layout.link?.when, where: documents.length > 1 && layout.document.name }));
      fill(node, layouts.length > 0 && indexList(query.any ? ranked() : grouped(new Set(layouts)), query));
      return node.querySelector("a")?.layout;
    },
    // The index is one stop for Tab, and the arrow keys move within it.
    mark(layout) {
      const all = links();
      const current = all.find((link) => link.layout === layout);
      if (current?.hasAttribute("aria-current")) return;
      for (const link of all) {
        link.tabIndex = link === (current ?? all[0]) ? 0 : -1;
        link.removeAttribute("aria-current");
      }
      if (!current) return;
      current.setAttribute("aria-current", "true");
      for (let group = current; (group = group.parentNode.closest("details")); ) group.open = true;
      const below = current.offsetTop - node.scrollTop;
      if (below < 0 || below + current.offsetHeight > node.clientHeight) node.scrollTop = current.offsetTop - node.clientHeight / 3;
    },
  };
}

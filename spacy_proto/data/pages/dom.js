"use strict";
// What every page's script starts with.

const DATA = JSON.parse(document.getElementById("data").textContent);

// Control characters but tab and line feed, and the marks that reverse the direction of text.
const CONTROLS = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;

/**
 * el("button.chip.on", {onclick, "aria-pressed": "true", style: {"--n": 2}}, "text", [children])
 *
 * The attributes may be left out. True sets an empty attribute; null and false set none, and are
 * no children. Strings only ever become text nodes, so a document's text is never markup.
 */
function el(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  if (classes.length) node.className = classes.join(" ");
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (value == null || value === false) continue;
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    // The page's policy forbids the style attribute, but not this.
    else if (name === "style") for (const entry of Object.entries(value)) node.style.setProperty(...entry);
    else node.setAttribute(name, value === true ? "" : value);
  }
  return fill(node, children);
}

/** Replaces a node's children, which are given as to `el`. */
function fill(node, ...children) {
  node.replaceChildren();
  for (const child of children.flat(Infinity)) {
    if (child == null || child === false || child === "") continue;
    node.append(child instanceof Node ? child : String(child).replace(CONTROLS, "\ufffd"));
  }
  return node;
}

/** Has the browser save text as a file. */
function download(name, text, type) {
  el("a", { href: URL.createObjectURL(new Blob([text], { type })), download: name }).click();
}

/** count(1200, "field") is "1,200 fields". */
function count(number, noun, plural = `${noun}s`) {
  return `${number.toLocaleString("en")} ${number === 1 ? noun : plural}`;
}

/** "§ 4.1 · page 2 · line 75", with the parts that are known. */
function place({ section, page, line }) {
  return [section && `§\u00a0${section}`, page && `page\u00a0${page}`, line && `line\u00a0${line}`]
    .filter(Boolean)
    .join(" · ");
}

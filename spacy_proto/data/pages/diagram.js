// Draws a layout's fields on rows of bits.

/** A hue, and a code that stands in for the colour and the name in a narrow cell. */
const CATEGORY_LOOKS = new Map([
  ["label", [255, "id"]], ["address", [225, "ad"]], ["enum", [295, "en"]], ["boolean", [325, "bo"]],
  ["sequence", [200, "sq"]], ["version", [275, "ve"]], ["checksum", [45, "ck"]], ["crypto", [15, "cr"]],
  ["length", [145, "ln"]], ["count", [170, "ct"]], ["offset", [120, "of"]], ["time", [95, "tm"]],
  ["quantity", [70, "qt"]], ["data", [null, "da"]], ["padding", [null, "pd"]], ["reserved", [null, "rs"]],
]);

function categoryCode(category) {
  return CATEGORY_LOOKS.get(category)?.[1] ?? category?.slice(0, 2);
}

function coloured(node, category) {
  const hue = CATEGORY_LOOKS.get(category)?.[0];
  node.classList.add("coloured");
  node.classList.toggle("unused", category === "reserved" || category === "padding");
  if (hue) node.style.setProperty("--hue", hue);
  else node.style.setProperty("--chroma", 0.08);
  return node;
}

function categoryKey(category) {
  return category && el("span.key", coloured(el("i", { "aria-hidden": "true" }, categoryCode(category)), category), category);
}

function prefixBits(field) {
  return Number(/^length(\d+)$/.exec(field.encoding)?.[1] ?? 0);
}

function sizeInWords(field) {
  if (field.bits !== null) return count(field.bits, "bit").replace(" ", "\u00a0");
  return field.encoding === "quic-varint" ? "varint" : "variable";
}

function shapeInWords(field) {
  const repeats = field.count_from ? `× ${field.count_from.field}` : field.repeats && "repeats";
  return joinWithDots(sizeInWords(field), field.optional && "optional", repeats);
}

/** 3GPP draws an octet a row, and the IETF four, which a phone has no room for. */
function bitsPerRow(fields, kind, isNarrow) {
  if (kind === "3gpp") return 8;
  const widest = isNarrow ? (fields.some(({ bits }) => bits === 1) ? 8 : 16) : 32;
  const total = fields.reduce((sum, { bits }) => sum + (bits ?? Infinity), 0);
  return [8, 16].find((width) => width < widest && total <= width) ?? widest;
}

/**
 * Cuts fields into the boxes {index, row, column, span, lines, part, offset} of a grid.
 * Whole rows of one field make one box of several `lines`. A field of no fixed size takes the
 * rest of its row, and the next too if that is little. `offset` is null where it is not known.
 */
function cutIntoBoxes(fields, width) {
  const boxes = [];
  let row = 0;
  let column = 0;
  fields.forEach((field, index) => {
    let offset = field.offset;
    const put = (span, lines, part) => {
      boxes.push({ index, row, column, span, lines, part, offset });
      if (offset !== null) offset = part === "open" ? null : offset + span * lines;
      column = (column + span) % width;
      if (column === 0) row += 1;
    };
    const putBits = (bits, part) => {
      while (bits > 0) {
        const lines = column === 0 ? Math.max(Math.floor(bits / width), 1) : 1;
        const span = Math.min(bits, width - column);
        put(span, lines, part);
        bits -= span * lines;
      }
    };
    if (field.bits > 0) return putBits(field.bits, "fixed");
    // An empty structure has a box, so that it can be chosen, and moves nothing after it.
    if (field.bits === 0) {
      boxes.push({ index, row: row + (column > 0), column: 0, span: width, lines: 1, part: "open", offset: null });
      row += 1 + (column > 0);
      return;
    }
    putBits(prefixBits(field), "prefix");
    if (width - column < width / 4) put(width - column, 1, "open");
    put(width - column, 1, "open");
  });
  return boxes;
}

/** Each field has one button, in its largest box. `choose` gets the field's index. */
function drawDiagram(fields, kind, isNarrow, query, choose) {
  const width = bitsPerRow(fields, kind, isNarrow);
  const boxes = cutIntoBoxes(fields, width);
  const area = (box) => (box.part === "prefix" ? 0 : box.span * box.lines);
  const largest = [];
  for (const box of boxes) if (!largest[box.index] || area(box) > area(largest[box.index])) largest[box.index] = box;

  const drawBox = (box) => {
    const field = fields[box.index];
    const isMain = largest[box.index] === box;
    const spoken = [field.name, field.category, shapeInWords(field)].filter(Boolean).join(", ");
    const node = el(
      `${isMain ? "button" : "div"}.box.${box.part}`,
      {
        "data-field": box.index,
        title: spoken.replace(CONTROLS, "\ufffd"),
        ...(isMain ? { "aria-label": spoken, "aria-pressed": "false" } : { "aria-hidden": "true" }),
        style: { "grid-area": `${box.row + 2} / ${box.column + 2} / auto / span ${box.span}`, "--lines": Math.min(box.lines, 3) },
        onclick: () => choose(box.index),
      },
      box.part === "prefix" ? el("span.about", "length prefix") : el(
        field.name.length > 2 ? "span.name.long" : "span.name",
        query.marked(field.name),
        // A cell that is drawn as its value, such as "0x01", has said it already.
        field.constant && !/^\d/.test(field.name) && el("span.constant", ` =\u00a0${field.constant.value}`),
      ),
      isMain && el("span.about.full", joinWithDots(field.category, shapeInWords(field))),
      isMain && el("span.about.code", categoryCode(field.category)),
      !isMain && box.part !== "prefix" && el("span.about", "…"),
    );
    node.classList.toggle("optional", field.optional);
    node.classList.toggle("repeats", field.repeats && box.part !== "prefix");
    return coloured(node, field.category);
  };

  // 3GPP counts octets from 1, and bits from 8 down.
  const is3gpp = kind === "3gpp";
  const ruler = Array.from({ length: width }, (_, bit) => el(bit % 8 ? "span.tick" : "span.tick.octet", is3gpp ? 8 - bit : bit));
  const margin = boxes.filter(({ column }) => column === 0).map(({ row, offset }) =>
    el("span.margin", { style: { "grid-row": row + 2 } }, offset === null ? "⋮" : offset / 8 + is3gpp));
  return el(
    "div.diagram",
    { style: { "--bits": width } },
    el("div.scales", { "aria-hidden": "true" }, el("span.corner", "octet"), ruler, margin),
    boxes.map(drawBox),
  );
}

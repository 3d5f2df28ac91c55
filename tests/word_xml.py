"""Word documents written as XML, for what python-docx cannot make."""

import io
import zipfile

from spacy_proto.readers.word import read_docx

MAIN = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
STRICT = "http://purl.oclc.org/ooxml/wordprocessingml/main"
PREFIXES = " ".join(
    f'xmlns:{name}="urn:{name}"' for name in ("mc", "v", "o", "m", "r", "wp", "a", "w14")
)
PICTURE = "<w:p><w:r><w:object><v:shape><v:imagedata/></v:shape></w:object></w:r></w:p>"


def archive(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as output:
        for name, content in members.items():
            output.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def package(*body, styles="", numbering="", namespace=MAIN, prologue="", parts=None):
    names = f'xmlns:w="{namespace}" {PREFIXES}'
    document = f"{prologue}<w:document {names}><w:body>{''.join(body)}</w:body></w:document>"
    return archive(
        {
            "word/document.xml": document,
            "word/styles.xml": f"<w:styles {names}>{styles}</w:styles>",
            "word/numbering.xml": f"<w:numbering {names}>{numbering}</w:numbering>",
            **(parts or {}),
        }
    )


def run(text, properties=""):
    text = text.replace("\t", "</w:t><w:tab/><w:t>").replace("\n", "</w:t><w:br/><w:t>")
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def p(text, style="Normal", properties=""):
    content = text if text.startswith("<") else run(text)
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/>{properties}</w:pPr>{content}</w:p>'


def cell(text, span=1, properties=""):
    content = text if text.startswith("<") else p(text)
    return f'<w:tc><w:tcPr><w:gridSpan w:val="{span}"/>{properties}</w:tcPr>{content}</w:tc>'


def row(*cells):
    return f"<w:tr>{''.join(c if c.startswith('<') else cell(c) for c in cells)}</w:tr>"


def table(*rows, widths=(100,) * 9):
    columns = "".join(f'<w:gridCol w:w="{width}"/>' for width in widths)
    borders = '<w:tblBorders><w:insideH w:val="single"/></w:tblBorders>'
    head = f"<w:tblPr>{borders}</w:tblPr><w:tblGrid>{columns}</w:tblGrid>"
    return f"<w:tbl>{head}{''.join(rows)}</w:tbl>"


def blocks(*body, **parts):
    return [(block.kind, block.text) for block in read_docx(package(*body, **parts)).blocks]


def texts(*body, **parts):
    return [text for _, text in blocks(*body, **parts)]


def warnings(*body, **parts):
    return [(each.code, each.message) for each in read_docx(package(*body, **parts)).warnings]


def tag(name, value=None, content=""):
    """`tag("b", 0)` is `<w:b w:val="0"/>`."""
    return f"<w:{name}" + ("" if value is None else f' w:val="{value}"') + f">{content}</w:{name}>"


def style(name, content):
    return f'<w:style w:styleId="{name}">{content}</w:style>'


def font(name):
    return f'<w:rFonts w:ascii="{name}" w:hAnsi="{name}"/>'


def list_levels(*levels, key=1):
    """A list's definition. Each level is a format, a template and other properties."""
    body = "".join(
        f'<w:lvl w:ilvl="{depth}">{tag("numFmt", form)}{tag("lvlText", text)}'
        f"{''.join(other)}</w:lvl>"
        for depth, (form, text, *other) in enumerate(levels)
    )
    return (
        f'<w:abstractNum w:abstractNumId="{key}">{body}</w:abstractNum>'
        f'<w:num w:numId="{key}">{tag("abstractNumId", key)}</w:num>'
    )


def numbered(key, depth):
    return tag("numPr", content=tag("ilvl", depth) + tag("numId", key))

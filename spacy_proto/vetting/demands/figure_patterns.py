"""Figures with their units, and the words that tell what a figure is of."""

from re import Pattern
from typing import Literal, NamedTuple

from spacy_proto.text.regex import pattern

_HOUR, _YEAR = 3600, 8760 * 3600
# Each unit's spellings, its dimension, and its size in that dimension.
UNITS = (
    (r"° ?C|deg(?:rees?|\.)? ?C(?:elsius)?|(?-i:o?C)|°(?! ?F)", "°C", 1),
    (r"° ?F|(?-i:oF)", "°F", 1),
    (r"% ?RH|%", "%", 1), (r"kV(?: ?[AD]C|rms)?", "V", 1e3),
    (r"V(?:olts?)?(?: ?[AD]C|rms)?", "V", 1),
    (r"mW", "W", 1e-3), (r"kW", "W", 1e3), (r"W(?:atts?)?", "W", 1),
    *((rf"{k}(?:bps|(?-i:b)/s|bit/s|bit)", "bit/s", 1e3**n) for n, k in enumerate("kMGT", 1)),
    *((rf"{k}(?:i?B|bytes?)", "byte", 1024**n) for n, k in enumerate("kMGT", 1)),
    (r"[µu]s", "s", 1e-6), (r"ms|milliseconds?", "s", 1e-3), (r"s|sec(?:ond)?s?", "s", 1),
    (r"min(?:ute)?s?", "s", 60), (r"h|hrs?|hours?", "s", _HOUR), (r"days?", "s", 24 * _HOUR),
    (r"months?", "s", _YEAR / 12), (r"years?|yrs?", "s", _YEAR),
    (r"kg", "g", 1e3), (r"(?-i:g)|grams?", "g", 1), (r"lbs?", "g", 453.6),
    (r"mm", "m", 1e-3), (r"cm", "m", 0.01), (r"km", "m", 1e3), (r"(?-i:m)|met(?:er|re)s?", "m", 1),
    (r"ft|feet", "m", 0.3048), (r"MHz", "Hz", 1e6), (r"GHz", "Hz", 1e9), (r"fps", "fps", 1),
    (r"(?-i:MP)|megapixels?", "pixel", 1),
)  # fmt: skip
UNIT = pattern("(?i)" + "|".join(f"({spelt})" for spelt, _, _ in UNITS), "kg")
_UNIT = rf"(?:{'|'.join(spelt for spelt, _, _ in UNITS)})(?![a-z])"
_NUMBER = (
    r"(?:\d{1,3}(?:[,. ']\d{3}(?!\d)){1,3}|\d{1,9}(?:[.,]\d{1,2}(?!\d))?)(?: million|(?-i:[kK])\b)?"
)
FIGURE = pattern(
    rf"(?i)(?<![\w.])(?<![a-z]-)(?P<low>(?:[-+] ?)?{_NUMBER})(?:(?: ?(?P<first>{_UNIT}))?"
    rf"(?: ?(?:to|~|\.{{2,3}}|-|up to) ?| ?/? ?(?=\+)| and (?=\+))(?P<high>(?:[-+] ?)?{_NUMBER}))?"
    rf"(?:[- ]?(?P<unit>{_UNIT})(?: ?\(?(?:±|\+/-) ?(?P<tolerance>\d\d?) ?%)?|(?=x\b"
    r"|x\d|x(?-i:[A-Z])|[^\w.]|\.?$|\. ))",
    "-40 ~ +70 °C",
)
THOUSANDS = pattern(r"[, '](?=\d{3})| ", "1,000")
BETWEEN = pattern(r"(?i)\b(between \S{1,9}(?: \S{1,3})?) and\b", "between 9 V and")
MIN_AND_MAX = pattern(
    r"(?i)\bmin\.? ([^ ,;]{1,9}(?: [^ ,;]{1,3})?)[,;]? max\.? ", "min. 9 V, max. 30 V"
)
NEXT_LABEL = pattern(r":|\d ?\w{1,3}$", " Flash: 2 MB")
CHOICES = pattern(r"(?i)\b(\d\d?) ?(?:/|or) ?(?=(?:\d\d?/)?\d\d ?(V ?(?:[AD]C)?)\b)", "12/24 VDC")
UNIT_IN_LABEL = pattern(rf"(?i) ?[(\[]({_UNIT})[)\]](: [^a-z]{{0,30}}\d)$", "Weight (kg): 2")
SPELLED = pattern(
    r"(?i)\b(?:one|two|three|four|five|six|seven|eight|nine|ten|twelve|sixteen|twenty" r"|dual)\b",
    "four",
)
INGRESS = pattern(r"\bIP[ -]?([2-6X])([0-9X])K?\b(?!\.\d)", "IP67")
CURRENT = pattern(r"(?i)(?:\b|(?<=V))(?<!/)([AD])C\b(?!/)", "VDC")
PART_BREAK = pattern(r"[;|]|\. |, | and (?=[a-z])", "; ")
NO_COUNT = pattern(
    r"(?i)(?:/|\b(?:layer|figure|table|step|cat|class|type|port|rs|rj|slot|section|chapter) )$",
    "Layer ",
)
IN_BRACKETS = pattern(r"(?<=\w )\((\d\d?)\) (?=\w)", "has (4) ports")
AFTER_NAME = pattern(r"(?:[a-z] [A-Z]\w{0,20}|\w[A-Z_\d]\w{0,20}) $|\w:$", "the Meter ")
SPEED = pattern(r"(?i)(?:1|10|25|40|100)[- ]?g", "10 GbE")
_MORE, _LESS = "(?:more|greater|higher|longer|heavier)", "(?:less|fewer|lower|shorter)"
_NOT = r"\b(?:not?|never) (?:\w+ ){0,2}"
# Those with a "not" come first, and win by starting earlier.
BOUND_BEFORE = pattern(
    rf"(?i)(?:(?P<least>{_NOT}(?:{_LESS} than|below)|at least|\bmin(?:imum|\.|\b)"
    rf"|{_MORE} than|\babove|\bexceed\w*|down to|≥|>)"
    rf"|{_NOT}(?:{_MORE} than|exceed\w*|above)|at most|\bmax(?:imum|\.|\b)|up ?to"
    rf"|{_LESS} than|\bbelow|\bunder|\bwithin|≤|<)"
    r"(?:[^\d,;]{0,40}(?:\bof|\bbe|\bis|:)|[ =:.]{0,2}) ?$",
    "at least ",
)
BOUND_AFTER = pattern(
    rf"(?i)(?: [a-z]+){{0,2}}? ?\(?(?:(?P<least>or (?:{_MORE}|better|above)|min"
    rf"(?:imum)?\b)|or (?:{_LESS}|below)|max(?:imum)?\b)(?![.:]? ?[-+]?\d)",
    " or less",
)
ADJUSTABLE = pattern(
    r"(?i)default|configur|recommend|example|e\.g|\bif\b|\bset\b|\bneed|should", "by default"
)


Better = Literal["more", "less", "wider"]


class Quantity(NamedTuple):
    """What a figure can be of. `cue` names it, and `veto` names something else."""

    unit: str
    better: Better  # "wider" is a range that covers the required one
    cue: Pattern[str]
    veto: Pattern[str] | None


def _of(unit: str, better: Better, cue: str, veto: str = "") -> Quantity:
    """The last choice of `cue` and of `veto` is a plain word, and so its example."""
    cues, *vetoes = (
        pattern(rf"(?i)\b(?:{words})", words.rpartition("|")[2]) for words in (cue, veto) if words
    )
    return Quantity(unit, better, cues, vetoes[0] if vetoes else None)


_STORED = "stor(?:age|ed)|non-? ?operat|transport|shipping"
_PORT = r"(?:ports?|interfaces?|slots?)\b"
# The first that fits counts. One without a unit is a count, whose cue follows it or is its label.
QUANTITIES = {
    "storage temperature": _of("°C", "wider", _STORED),
    "temperature": _of(
        "°C", "wider", "operat|working|environment|temperature range|^temperature:|ambient",
        f"{_STORED}|measur|sensor|cpu|junction|cable|wire|charg|angle|threshold|alarm|accuracy"
        "|probe|mtbf|derat|increase|rise|adapter",
    ),
    "humidity": _of("%", "wider", r"RH\b|non-? ?condensing|humidity", f"{_STORED}|accuracy|sensor"),
    "isolation": _of("V", "more", "isolat|dielectric", "digital|analog|rated insulation"),
    "supply": _of(
        "V", "wider", "suppl(?:y|ie)|(?:input|operating|nominal|rated) voltage|dc in|operate|power",
        r"out(?:put)?s?\b|digital|analog|measur|relay|surge|cord|cable|usb|batter|consum|bus\b|pv\b"
        r"|logic|signal|test|overvolt|transient|protect|power-on|adapt|ground|domain|pin\b|sensor",
    ),
    "poe budget": _of("W", "more", "total poe|budget", "per port"),
    "consumption": _of(
        "W", "less", r"consum|dissipation|(?:max\S*|operating) power|draw",
        r"idle|standby|sleep|out(?:put)?\b|transmit|rf\b|per port|speaker",
    ),
    "flash": _of("byte", "more", "emmc|nand|storage|ssd|flash", "(?:micro ?)?sd|usb|card|external"),
    "ram": _of(
        "byte", "more", r"[sd]{0,2}ram\b|(?:lp)?ddr|^memory\b|system memory|main memory",
        "need|requirements|recommend|gpu|card|buffer|free|usage|video|retentive",
    ),
    "switching": _of("bit/s", "more", "switching (?:capacity|bandwidth|fabric)|backplane"),
    "vpn throughput": _of("bit/s", "more", "ipsec throughput|vpn throughput"),
    "throughput": _of("bit/s", "more", "throughput"),
    "mtbf": _of("s", "more", "mean time between|mtbf"),
    "warranty": _of("s", "more", r"guarantee\b|warranty", "software|within|batter|extend"),
    "support": _of(
        "s", "more", "(?:security|software|firmware) (?:updates|patches|support)|support period",
        "within|every|takes|check",
    ),
    "idle time": _of(
        "s", "less", r"idle (?:time|session)|session time-? ?out|auto\w*[- ]log-? ?o|inactivity",
        "tcp|udp|vpn|ppp|modem",
    ),
    "altitude": _of("m", "more", "sea level|altitude", _STORED),
    "weight": _of("g", "less", r"mass\b|weigh", "packag|gross|shipping|carton"),
    "password length": _of(
        "", "more", r"min\w*\.? password length|character", "special|upper|lower|numeric|name"
    ),
    "attempts": _of("", "less", "(?:failed|unsuccessful) log[io]ns|tries|attempts", "ping|connect"),
    "fibre ports": _of("", "more", f"fib(?:re|er)(?: optic)? {_PORT}|qsfp|sfp", "cable"),
    "poe ports": _of("", "more", r"poe\+ port|poe port"),
    "usb ports": _of("", "more", "usb", "token|stick|cable"),
    "serial ports": _of("", "more", "rs[- ]?(?:232|422|485)|serial interface|serial port"),
    "wan ports": _of("", "more", r"wan\b|wan port"),
    "gigabit ports": _of("", "more", r"(?:10 ?/ ?100 ?/ ?)?1000 ?(?:base|m)|gb?e\b|gigabit"),
    "ethernet ports": _of(
        "", "more",
        rf"(?:ethernet|lan|rj-?45)\b(?! switches)|10 ?/ ?100|network {_PORT}|number of ports",
        "led|cable|console",
    ),
    "digital inputs": _of("", "more", r"(?-i:DI)\b|binary input|digital input"),
    "digital outputs": _of("", "more", r"(?-i:DO)\b|(?:binary|relay) output|digital output"),
    "vlans": _of("", "more", "vlans"),
    "tunnels": _of("", "more", "vpn connections|tunnels"),
    "log entries": _of("", "more", "(?:log|audit|event) (?:entries|records)|events"),
    "mac addresses": _of("", "more", "mac (?:address )?table|mac addresses"),
    "accounts": _of("", "more", "users|accounts"),
    "sim cards": _of("", "more", r"sims?\b|sim card", "led"),
}  # fmt: skip
# A user can set these, so a range that includes the required figure meets it.
SETTINGS = ("idle time", "password length", "attempts")
# Figures outside these bounds are of something else.
LIKELY = {
    "isolation": (200, 1e5), "supply": (3, 1000), "mtbf": (1000 * _HOUR, 1e12), "attempts": (1, 99),
    "altitude": (500, 1e5), "log entries": (50, 1e12), "ram": (2**16, 1e15),
    "consumption": (0, 1e5),
} | {name: (1, 200) for name in QUANTITIES if name.endswith(("ports", "puts"))}  # fmt: skip
# In a requirement, a bare temperature, voltage or power is the one that these words tell of.
USUAL_SUBJECTS = "operate, draw"
# Words that may stand between a count and what it counts.
COUNT_LEAD = pattern(
    r"(?i) ?(?:x ?|-(?=port))?(?:(?!(?:to|of|the|for|in|on|is|are|and|or|with|from|via"
    r"|series|as|an?|x)\b)(?:[a-z][\w+-]*+|10[\d/]+\w*|(?<=x )[\d.]+G?)\b ?){0,4}"
    r"(?:10[\d/ ]+\w+)?",
    " x isolated inputs",
)
# Characters and attempts are counted for many things, so these words must be near.
ALSO_NEEDED = {
    "password length": pattern(r"(?i)^(?=.*password).*(?:\bmin|least|than)", "minimum password"),
    "attempts": pattern(r"(?i)lock|log[- ]?[io]n|password|\bpin\b|authentic", "login"),
}
PLURAL = pattern(r"(?i)^ ?x|^-|[a-z]{2}s\b|\d|sim", " ports")
# The ports that make up a product's Ethernet ports. Those of one tuple may be the same ports.
PORT_KINDS = (("ethernet ports", "gigabit ports", "poe ports"), ("wan ports",), ("fibre ports",))

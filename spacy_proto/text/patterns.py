"""The regular expressions for key words, numerals and the ends of sentences."""

from .regex import pattern

WORD = pattern(r"[^\W_]+", "Hop_Limit")
TYPED_BOX = pattern(r"\[[ xX]\](?!\S)", "[x] Oil")
ANY_TYPED_BOX = pattern(r"(?<!\S)\[ ?[xX_✓✔√✗✘]? ?\](?!\S)|^\( \)(?= (?!Yes|No)[A-Z])", "[✓] Oil")
NO_STROKE = pattern(r"[^-=+|:\s─-╿]", "| Oil |")

# Normative key words
BCP_14_KEY_WORD = pattern(
    r"(?<![\w-])(?:(?:MUST|SHALL|SHOULD)(?:\s+(?:NOT|not(?!\s+only)))?"
    r"|(?:(?:NOT|not)\s+)?RECOMMENDED|REQUIRED|MAY|OPTIONAL)(?!-?\w)",
    "MUST NOT",
)
KEY_WORD_OF_3GPP = pattern(
    r"(?i)(?<![\w-])(?:(?:shall|should)(?:\s+not(?!\s+only))?|need\s+not|may)(?!-?\w)", "need not"
)
# A quick test that spares most sentences the slow ones.
HINT_OF_KEY_WORD = pattern(r"MUST|SHALL|SHOULD|RECOMMENDED|REQUIRED|MAY|OPTIONAL|NEED", "NEED")
ABOUT_KEY_WORDS = pattern(
    r"(?i)\b(?:key ?)?words\b.{0,250}\bbe interpreted as\b",
    "Such words should be interpreted as rules.",
)
YEAR_OR_DAY = pattern(r",?\s+\d", ", 2004")

# The parts of a numeral, in lower case
QUOTE_OR_BRACKET = pattern(r"[\"'()]", "'01'")
ALL_ONES = pattern(r"(?i)\W*all[- ](?:ones|'?1'?s)\W*", "all ones")
ZEROS = pattern(r"(?:all[- ])?(?:zero(?:e?s)?|0s)", "all-zeroes")
MARKED_BASES = {
    16: pattern(r"(?:0?x)(.+?)(?: ?hex\w*)?|(.+?) ?(?:hex\w*|h|x)", "0ch"),
    2: pattern(r"0?b([01]+)|([01 ]+)binary|([01]{2,})b|([01]+(?: [01]+)+)", "0110b"),
    10: pattern(r"(.+?) ?decimal", "12 decimal"),
}
SPACED_BITS = pattern(r"[01](?: [01])+", "0 1 1")
BETWEEN_DIGITS = pattern(r"0x|[- ]", "0a 0x0b")
BINARY_HEADING = pattern(r"(?i)\bbinary\b", "Value (binary)")
HEX_HEADING = pattern(r"(?i)\bhex", "Hex code")
OCTAL_HEADING = pattern(r"(?i)\boctal\b", "Octal")

# Where a sentence may end, and the words around that place
STOP = pattern(r"""([.!?。])(["'”’)\]]{0,3})(\s+)(?=\S)""", "It is lit.  It burns.")
ABBREVIATION_NEVER_LAST = pattern(
    r"e\.?g|i\.?e|c\.?f|vs?|viz|a\.k\.a|w\.r\.t|mrs?|dr|prof|incl|excl|esp|approx|resp", "e.g"
)
ABBREVIATION_BEFORE_NUMBER = pattern(
    r"figs?|sect?s?|nos?|nr|pp?|vols?|eqn?s?|refs?|ch|chap|cl|para|art|app|tab|rev|ver|rel|rec"
    r"|std|max|min|ca|ex|ext|tel|abb|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec",
    "fig",
)
ABBREVIATION_SELDOM_LAST = pattern(r"al|et|inc|ltd|corp|co|jr|eds?|ph\.d|(?:[a-z]\.)+[a-z]", "inc")
# With a capital, these shorten a word of a name or label: "Max. Power".
ABBREVIATION_IN_A_NAME = pattern(
    r"St|Dept|Univ|Max|Min|Avg|Typ|Nom|Adj|Cap|Num|Seq|Addr|Alg|Dest|Src|Opt|Temp|Freq|Ext|Std|Int",
    "Max",
)
ABBREVIATED_UNIT = pattern(r"\d*(?:in|ft|oz|lbs?|sq)", "lbs")
OTHER_MEASURE = pattern(r"[(\[]\d|[×X] ", "(2 kg)")
NO_OPENING = pattern(r"[.,;:)\]}|=&]|\*/|/ ", "& Sons")
OPENING_WORD = pattern(
    r"(?:A(?=\s+(?!(?:and|or|in|of|to|for|on|at|is|was|has|shows|lists|gives|below|above"
    r"|about|with|from|are|shall|describes|illustrates|depicts|contains)\b)[^&\s])"
    r"|An|The|Th(?:is|ese|at|ose|ere|ey|en|us|erefore)|Its?|I[fn]|When(?:ever)?|Where|While"
    r"|For|As|At|On|Once|To|Each|Every|All|Any|Some|Such|Since|Because|However|Otherwise|Note|NOTE"
    r"|See|We|You|After|Before|Upon|But|So|Also|Although|Both|No|Only|Other|With|By|One|Use"
    r"|During|Hence)\b(?!\.)",
    "However",
)
LETTERED_THING = pattern(
    r"appendix|annex|class|type|bit|flag|host|node|router|figure|table|option|case|step|mode|part"
    r"|section|clause|model|series|version|domain|server|client|site|peer|link|field|value"
    r"|register|port|channel|interface|network|key|level|phase|group|zone|profile|variant|state",
    "annex",
)
SURNAME = pattern(r"[A-Z](?:\.|['’]?[A-Z]?[a-z])", "O'Hara")
SURNAME_AND_MORE = pattern(r"[\w'’-]+(?:[,.;)]|['’]s|$|\s+(?:et|and|wrote|[(\[<]))", "Wick et al.")
BEFORE_PERSON = pattern(
    r"by|and|or|to|from|with|of|as|thanks?|see|.*[,;:]|(?:\W*[A-Z][a-z].*)?", "by"
)
# What follows "U.S." as part of one name is no new subject.
SUBJECT_AND_VERB = pattern(
    r"(?!Gov|Dep|Fed|Nat|Pat|Exp|Arm|Nav|Air|Cong|Code|Law)[A-Z][\w-]*+\s+(?:[a-z-]++\s+)?"
    r"(?:MUST|SHALL|SHOULD|MAY|must|shall|should|may|can|cannot|are)\b",
    "Lamps MUST burn.",
)
# "In the U.S." is whole, so a plural or a verb's subject after it opens a sentence.
IN_A_COUNTRY = pattern(
    r"\b(?:in|to|from|for|of|outside|inside|within|across|and|or)\s+the\s+(?:[A-Z]\.){1,3}[A-Z]$",
    "in the U.S",
)
NEW_SUBJECT = pattern(
    r"(?!Gov|Congress|Navy|Army|Code|Senate|Customs)[A-Z][a-z]++"
    r"(?:(?<=s)\s++(?!(?:of|and|or|on)\b)[a-z]"
    r"|(?:\s++[a-z-]++)??\s++(?:is|are|has|have|was|were|does|do|needs?|requires?)\b)",
    "Lamps need oil.",
)
PLACEHOLDER = pattern(r"<[\w-]+>\s+[a-z]", "<fuel> is")
NAME_IN_LOWER_CASE = pattern(r"[a-z][a-z-]*[A-Z0-9_]", "gNB")
ONLY_A_LABEL = pattern(
    r"(?:(?:NOTE|Note|Step|Figure|Table|Example|EXAMPLE)\s+)?\(?(?:[A-Z]?[\d.-]+[a-z]?|[A-Za-z]|[ivx]+|[IVX]+)",
    "Step 2",
)
ONLY_A_CITATION = pattern(r"(?:(?:\[[^\]\s]+\]|\((?i:note) ?\d*\))[,.]?\s*)+", "[RFC9999]")

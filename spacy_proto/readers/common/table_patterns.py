"""Patterns that tell a table's header from its data. Each is tried on one short cell."""

from spacy_proto.text.marks import USUAL_FORMS
from spacy_proto.text.regex import pattern

_FIRST = (
    r"feature|function(?:ality)?|capabilit(?:y|ie)|requirement|parameter|item|propert(?:y|ie)"
    r"|attribute|characteristic|criteri(?:a|on)|question|control|specification|setting|field"
)
_LAST = (
    r"description|value|meaning|detail|definition|explanation|remark|comment|note|answer|response"
    r"|status|specification|compliance|purpose|reference|result|semantic"
)
_OTHER = (
    r"name|type|model|product|number|no|id|identifier|code|size|length|width|bit|byte|octet|offset"
    r"|unit|default|range|min(?:imum)?|max(?:imum)?|typ(?:ical)?|condition|symbol|port|protocol"
    r"|service|version|date|author|revision|release|categor(?:y|ie)|option|command|action|pin"
    r"|signal|direction|format|presence|support(?:ed)?|compliant|implemented|available|required"
    r"|level|section|clause|title|term|abbreviation|example|usage|use|state|colou?r|led|interface"
    r"|component|role|access|mode|quantity|qty|part|sku|algorithm|message|event|evidence|element"
    r"|iei|information|change|cause|label|key|flag|register|address|method|standard|topic"
)
# A name may have two words before it, and a unit or a question mark after it.
_NAME = r"(?i)(?:[^\W\d][\w./-]*[ /]+){{0,2}}(?:{})(?:e?s|\(s\))?[.?*]?(?: ?[(\[][^()]*[)\]])?"
COLUMN_NAME = pattern(_NAME.format(f"{_FIRST}|{_LAST}|{_OTHER}") + "|#", "Length (octets)")
FIRST_COLUMN_NAME = pattern(_NAME.format(_FIRST), "Security feature")
MODELS_NAME = pattern(r"(?i)(?:\w+ ){0,3}models?(?: n(?:ame|umber|o\.))?", "Reader model")
CORNER = pattern(
    r"(?i)(?:feature|requirement|question|item|parameter|criteri(?:a|on)|specification)s?", "Item"
)
LAST_COLUMN_NAME = pattern(rf"(?i)(?:{_LAST})s?|\w+\?", "Description")
VALUE = pattern(
    r"(?i)(?:yes|y|n|n/?a|none|true|false|not \w+|partial(?:ly)?"
    rf"|[{''.join(USUAL_FORMS)}x●○•×–—-]\ufe0f?)"
    r"(?: ?[,(*].*)?|(?-i:[Nn]o)(?: ?[,(*].*)?|0x[\da-f]+"
    r"|[-+±<>≤≥~]? ?\d[\d.,]*+(?>(?: ?(?:[-–~x/]|to) ?[-+]?\d[\d.,]*+)*)"
    r"(?: [^\W\d]{1,6}| ?[%°].?)?",
    "Yes (optional)",
)
NO_NAME = pattern(r":$|[a-z]{3} \w+ \w+[.;]$|https?://|, .*, ", "Fuel:")

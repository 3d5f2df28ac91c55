"""The helpers that the module of a whole protocol carries."""

HELPERS = '''
class Part(Block):
    """One structure. `outer_type` is its code in the structure before it or around it."""

    def __init__(self, name, children, outer_type=0):
        super().__init__(name, children=children)
        self.outer_type, self.is_spare = outer_type, False
        self.fields = dict(self._named(self.stack))

    def _named(self, elements):
        for element in elements:
            if not isinstance(element, Part):
                yield element.name, element
                yield from self._named(getattr(element, "stack", ()))


def spare(part):
    """Mark a part that is sent only while one of its own fields is mutated."""
    part.is_spare = True
    return part


class Parts(Block):
    """Structures within another. They are sent once, and then tried as many `times` as listed.

    If it `is_single`, a spare part takes the place of the others.
    """

    def __init__(self, name, children, times=(), is_single=False):
        super().__init__(name, default_value=1, children=children, fuzz_values=list(times))
        self.is_single = is_single

    def sent(self, mutation_context):
        mutated = mutation_context.mutations if mutation_context else ()
        spares = [
            part
            for part in self.stack
            if part.is_spare and any(name.startswith(f"{part.qualified_name}.") for name in mutated)
        ]
        if spares and self.is_single:
            return spares[:1]
        parts = [part for part in self.stack if not part.is_spare or part in spares]
        return parts * self.get_value(mutation_context)

    def encode(self, value, mutation_context):
        return b"".join(part.render(mutation_context) for part in self.sent(mutation_context))


def filled_to(octets, surplus=0):
    """An encoder that adds zeros, up to a size that a length in words can give."""
    return lambda data: data + bytes((surplus - len(data)) % octets)


class Derived(BitField):
    """A number that is worked out from the parts that are sent, unless it is mutated itself."""

    def __init__(self, name, value_from, width):
        super().__init__(name, None, width=width, endian=BIG_ENDIAN)
        self.value_from = value_from

    def encode(self, value, mutation_context):
        value = self.value_from(self, mutation_context) if value is None else value
        return super().encode(value, mutation_context)


def count_of(name):
    return lambda field, context: len(_find(field, name).sent(context))


def type_of(name):
    return lambda field, context: sum(x.outer_type for x in _find(field, name).sent(context)[:1])


def _following(field, context):
    """The parts that are sent after the one that a field stands in."""
    around = _around(field.request, field.context_path)
    part = next((block for block in around if isinstance(block, Part)), None)
    sent = next(around).sent(context) if part else []
    return sent[sent.index(part) + 1 :] if part in sent else []


def next_type(field, context):
    return sum(part.outer_type for part in _following(field, context)[:1])


def end_mark(last, others):
    return lambda field, context: others if _following(field, context) else last


class Message(Request):
    """A request in which a name means the field of the nearest structure."""

    def __init__(self, name, part):
        super().__init__(name)
        self.stack, self.fields = part.stack, part.fields
        self._adopt(part.stack, name)

    def _adopt(self, elements, path):
        """As boofuzz does, but without comparing each of thousands of names with all the others."""
        for element in elements:
            element.context_path, element.request = path, self
            self.names[element.qualified_name] = element
            self._adopt(getattr(element, "stack", ()), element.qualified_name)

    def resolve_name(self, context_path, name):
        parts = (block for block in _around(self, context_path) if isinstance(block, Part))
        return next(parts, self).fields.get(name) or super().resolve_name(context_path, name)

    def walk(self, stack=None):
        return iter(()) if stack == [] else super().walk(stack)  # boofuzz would start again
'''

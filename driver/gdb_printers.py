"""Makes gdb print ingot's values as the program's language does.

`ingot build -g -O0` copies this file into the executable, followed by a call of `register`. It only
reads memory, so it also works on a core dump. That call gives it the layout of values.
"""
import math
import struct
from decimal import Decimal
from typing import Any, Callable, Iterable, Iterator, Optional

import gdb  # type: ignore[import]

WORD = 8
WORD_MASK = (1 << 64) - 1

# A value is cut short beyond these, so a cyclic one has an end.
MOST_ITEMS = 200
MOST_DEPTH = 50
MOST_BYTES = 4000

# The tag and the format of the items, for each sort of box from the fourth on.
NUMBER_VECTORS = list(zip("s8 u16 s16 u32 s32 u64 s64 f32 f64".split(), "bHhIiQqfd"))

kind_names: list[str] = []
# By their names in C++: constants, the offsets of fields and the sizes of types, in bytes.
layout: dict[str, int] = {}


def read(address: int, size: int) -> bytes:
    return bytes(gdb.selected_inferior().read_memory(address, size))


def read_word(address: int) -> int:
    return int.from_bytes(read(address, WORD), "little")


def signed(word: int) -> int:
    return word - (word >> 63 << 64)


def address_of(symbol: str) -> int:
    return int(gdb.parse_and_eval(f"(unsigned long) &'{symbol}'"))


def shape_name(shape: int) -> str:
    program = address_of("ingot_program")
    compiled = read_word(program + layout["Program::shapeCount"])
    if shape < compiled:
        text = read_word(read_word(program + layout["Program::shapeNames"]) + shape * WORD)
    else:
        added = read_word(address_of("ingot_added_shapes"))
        added += (shape - compiled) * layout["AddedShape"]
        text = read_word(read_word(added + layout["AddedShape::name"]))
    return str(gdb.Value(text).cast(gdb.lookup_type("char").pointer()).string("utf-8", "replace"))


class Value:
    def __init__(self, bits: int) -> None:
        self.bits = bits
        self.tag = bits % (1 << layout["kTagBits"])
        self.address = bits - self.tag

    def has_tag(self, name: str) -> bool:
        return self.tag == layout["Tag::" + name]

    def word(self, field: str) -> int:
        return read_word(self.address + layout[field])

    def __getitem__(self, field: str) -> "Value":
        return Value(self.word(field))

    def header(self, first_bit: str) -> int:
        """The bits of the header from the one that a constant names."""
        return read_word(self.address) >> layout[first_bit]

    def start(self) -> int:
        """The address of what follows the header."""
        return self.address + layout["Header"]

    def item(self, index: int) -> "Value":
        return Value(read_word(self.start() + index * WORD))

    def kind(self) -> str:
        if self.has_tag("Immediate"):
            return kind_names[self.bits % (1 << layout["kPayloadShift"]) >> layout["kTagBits"]]
        for tag in ("Fixnum", "Pair", "Float"):
            if self.has_tag(tag):
                return tag.lower()
        return kind_names[self.header("Header::kKindShift") & 0xFF]

    def has_format(self, name: str) -> bool:
        below_kind = read_word(self.address) % (1 << layout["Header::kKindShift"])
        return below_kind >> layout["kTagBits"] == layout["Format::" + name]

    def length(self) -> int:
        return self.header("Header::kLengthShift")

    def shape(self) -> int:
        is_shaped = not self.has_tag("Immediate") and self.has_format("Shaped")
        return self.header("Header::kShapeShift") if is_shaped else 0

    def payload(self, item_size: int = 1) -> bytes:
        return read(self.start(), min(self.length(), MOST_BYTES) * item_size)

    def integer(self) -> int:
        if self.has_tag("Fixnum"):
            return signed(self.bits) >> layout["kTagBits"]
        count = signed(self.word("Bignum::signedSize"))
        limbs = read(self.address + layout["Bignum"], abs(count) * WORD)
        magnitude = int.from_bytes(limbs, "little")
        return magnitude if count > 0 else -magnitude

    def floating(self) -> float:
        if self.has_tag("Float"):
            rotation = layout["Value::kFloatRotation"]
            rotated = self.bits >> rotation | self.bits << (64 - rotation)
            bits = (rotated - layout["Value::kFloatOffset"]) & WORD_MASK
        else:
            bits = self.word("BoxedFloat::number")
        return float(struct.unpack("<d", bits.to_bytes(WORD, "little"))[0])

    def text(self) -> str:
        """Of a character, a text, a symbol, or a string, which may be a rope."""
        if self.has_tag("Immediate"):
            return chr(self.bits >> layout["kPayloadShift"])
        if self.kind() == "text":
            cut = "..." if self.length() > MOST_BYTES else ""
            return self.payload(4).decode("utf-32-le", "replace") + cut
        text = b""
        pending = [self]
        while pending and len(text) < MOST_BYTES:
            piece = pending.pop()
            if piece.has_format("Bytes"):
                text += piece.payload()
            elif piece["Rope::right"].has_tag("Fixnum"):
                text += piece["Rope::left"].payload()[:piece["Rope::length"].integer()]
            else:
                pending += [piece["Rope::right"], piece["Rope::left"]]
        return text.decode("utf-8", "replace") + ("..." if len(text) >= MOST_BYTES else "")

    def items(self) -> Iterator["Value"]:
        """Of a vector, a tuple or a list."""
        storage, count = self, self.length()
        if self.kind() == "list":
            storage, count = self["List::storage"], self["List::length"].integer()
        items = map(storage.item, range(count))
        if storage.has_format("Words"):
            return (RawWord(item.bits) for item in items)
        return (RawFloat(item.bits) for item in items) if storage.has_format("Floats") else items

    def entries(self) -> Iterator[tuple["Value", "Value"]]:
        first = self["Dict::entries"].start()
        for index in range(self["Dict::used"].integer()):
            entry = first + index * layout["Entry"]
            key = Value(read_word(entry + layout["Entry::key"]))
            if key.kind() != "absent":
                yield key, Value(read_word(entry + layout["Entry::value"]))

    def halves(self) -> tuple["Value", "Value"]:
        return self["Pair::car"], self["Pair::cdr"]

    def chain(self) -> tuple[list["Value"], "Value"]:
        """The cars of a chain of pairs, and what follows them."""
        cars: list[Value] = []
        rest = self
        while rest.has_tag("Pair") and len(cars) <= MOST_ITEMS:
            car, rest = rest.halves()
            cars.append(car)
        return cars, rest


class RawFloat(Value):
    """An item of a vector or a list that holds plain doubles."""

    def kind(self) -> str:
        return "float"

    def floating(self) -> float:
        return float(struct.unpack("<d", self.bits.to_bytes(WORD, "little"))[0])


class RawWord(Value):
    """An item of a vector that holds plain unsigned integers."""

    def kind(self) -> str:
        return "fixnum"

    def integer(self) -> int:
        return self.bits


def shortest(number: float) -> str:
    """With an exponent only for very small and very large magnitudes."""
    digits = Decimal(repr(number)).normalize()
    return format(digits, "f" if number == 0 or 1e-6 <= abs(number) < 1e21 else "e")


class Notation:
    """What languages mostly agree on. A method `show_KIND` prints the values of one kind."""

    words: dict[str, str] = {}
    not_a_number = "NaN"
    infinities = ("Infinity", "-Infinity")

    def __init__(self) -> None:
        self.items_left = MOST_ITEMS
        self.depth = 0

    def show(self, value: Value) -> str:
        kind = value.kind()
        if kind == "absent":
            return "<unset>"
        if kind in self.words:
            return self.words[kind]
        method: Callable[[Value], str] = getattr(self, "show_" + kind, self.show_other)
        self.depth += 1
        text = method(value) if self.depth <= MOST_DEPTH else "..."
        self.depth -= 1
        return text

    def join(self, separator: str, texts: Iterable[str]) -> str:
        shown = []
        for text in texts:
            self.items_left -= 1
            shown.append(text)
            if self.items_left <= 0:
                return separator.join(shown + ["..."])
        return separator.join(shown)

    def show_all(self, separator: str, values: Iterable[Value]) -> str:
        return self.join(separator, map(self.show, values))

    def show_other(self, value: Value) -> str:
        if value.shape():
            return shape_name(value.shape())
        return value.kind() if value.has_tag("Immediate") else f"<{value.kind()}>"

    def show_fixnum(self, value: Value) -> str:
        # Python limits the digits of an int's own text.
        return str(Decimal(value.integer()))

    show_bignum = show_fixnum

    def show_float(self, value: Value) -> str:
        number = value.floating()
        if math.isnan(number):
            return self.not_a_number
        return self.infinities[number < 0] if math.isinf(number) else self.show_finite(number)

    def show_finite(self, number: float) -> str:
        return shortest(number)

    def show_string(self, value: Value) -> str:
        return value.text()

    show_symbol = show_string

    def show_char(self, value: Value) -> str:
        return value.text()

    def show_text(self, value: Value) -> str:
        return value.text()

    def show_class(self, value: Value) -> str:
        return value["Class::printedForm"].text()


class Scheme(Notation):
    """As `write` prints."""

    words = {"true": "#t", "false": "#f", "empty_list": "()", "eof": "#<eof>",
             "unspecified": "#<unspecified>", "tuple": "#<multiple values>", "port": "#<port>"}
    not_a_number = "+nan.0"
    infinities = ("+inf.0", "-inf.0")
    character_names = {"\a": "alarm", "\b": "backspace", "\x7f": "delete", "\x1b": "escape",
                       "\n": "newline", "\0": "null", "\r": "return", " ": "space", "\t": "tab"}
    escapes = str.maketrans({'"': r'\"', "\\": r"\\", "\n": r"\n", "\t": r"\t", "\r": r"\r"})

    def show_finite(self, number: float) -> str:
        digits, marker, exponent = shortest(number).partition("e")
        return (digits if "." in digits else digits + ".0") + marker + exponent

    def show_ratio(self, value: Value) -> str:
        return self.show(value["Ratio::numerator"]) + "/" + self.show(value["Ratio::denominator"])

    def show_complex(self, value: Value) -> str:
        real, imaginary = self.show(value["Complex::real"]), self.show(value["Complex::imaginary"])
        imaginary = imaginary if imaginary[0] in "+-" else "+" + imaginary
        coefficient = imaginary[0] if imaginary[1:] == "1" else imaginary
        return ("" if real == "0" else real) + coefficient + "i"

    def show_char(self, value: Value) -> str:
        return "#\\" + self.character_names.get(value.text(), value.text())

    def show_text(self, value: Value) -> str:
        return '"' + value.text().translate(self.escapes) + '"'

    def show_pair(self, value: Value) -> str:
        cars, rest = value.chain()
        text = self.show_all(" ", cars)
        if rest.kind() not in ("empty_list", "pair"):
            text += " . " + self.show(rest)
        return f"({text})"

    def show_vector(self, value: Value) -> str:
        return "#(" + self.show_all(" ", value.items()) + ")"

    def show_box(self, value: Value) -> str:
        sort = value["Box::sortNumber"].integer()
        if sort > 2:
            tag, code = NUMBER_VECTORS[sort - 3]
            items = struct.iter_unpack(code, value["Box::contents"].payload())
            return f"#{tag}(" + self.join(" ", (str(item) for item, in items)) + ")"
        contents = self.show(value["Box::contents"])
        return ("#&" + contents, "#vfx" + contents[1:], "#vfl" + contents[1:])[sort]

    def show_record(self, value: Value) -> str:
        """As runtime/languages/scheme/record_fields.cpp does. No field is raw at -O0."""
        form = self.show_other(value)
        if "\t" not in form:
            return form
        name, *labels = form[len("#<"):-1].split("\t")
        fields = [(label, value.item(slot)) for slot, label in enumerate(labels) if label]
        if labels[-1] == "\v":
            record_type, *places = fields.pop()[1].items()
            description = record_type.item(0)
            if description.kind() == "symbol":
                return f"#<{description.text()}>"
            title, *symbols = description.items()
            name = title.text()
            fields += [(symbol.text(), place) for symbol, place in zip(symbols, places)
                       if symbol.kind() == "symbol"]
        texts = (f" {label}: {self.show(field)}" for label, field in fields)
        return f"#<{name}{self.join('', texts)}>"

    def show_bytevector(self, value: Value) -> str:
        return "#u8(" + self.join(" ", map(str, value.payload())) + ")"


class Jellyfish(Notation):
    words = {"true": "#t", "false": "#f", "empty_list": "nil", "unspecified": "undef"}

    def show_pair(self, value: Value) -> str:
        cars, rest = value.chain()
        if rest.kind() in ("empty_list", "pair"):
            return "(" + self.show_all(" ", cars) + ")"
        return "(" + self.show_all(" . (", cars) + " . " + self.show(rest) + ")" * len(cars)

    def show_tuple(self, procedure: Value) -> str:
        return self.show(procedure.item(2))


class JCScheme(Notation):
    words = {"empty_list": "()", "unspecified": "null"}

    def show_string(self, value: Value) -> str:
        return f'"{value.text()}"'

    def show_pair(self, value: Value) -> str:
        return "(" + self.show_all(", ", value.chain()[0]) + ")"


class SimpleLanguage(Notation):
    words = {"nil": "NULL"}

    def show_decimal(self, value: Value) -> str:
        unscaled, scale = value["Decimal::unscaled"], value["Decimal::scale"]
        return str(Decimal(f"{self.show(unscaled)}E{-scale.integer()}"))

    def show_list(self, value: Value) -> str:
        return "[" + self.show_all(", ", value.items()) + "]"


class Yon(Notation):
    """The plain form."""

    infinities = ("+Inf", "-Inf")

    def show_finite(self, number: float) -> str:
        return format(Decimal(repr(number)).normalize(), "f")

    def show_list(self, value: Value) -> str:
        return "{" + self.show_all(" ", value.items()) + "}"

    def show_dict(self, value: Value) -> str:
        # A pair holds a key as the program gave it, with its value.
        entries = (held.halves() if held.has_tag("Pair") else (key, held)
                   for key, held in value.entries())
        return "{" + (self.join(" ", (self.show_all(":", entry) for entry in entries)) or ":") + "}"


NOTATIONS: dict[str, type[Notation]] = {
    "scheme": Scheme, "jellyfish": Jellyfish, "jcscheme": JCScheme,
    "sl": SimpleLanguage, "nmsl": SimpleLanguage, "yon": Yon,
}


class Printer:
    def __init__(self, notation: Notation, value: Value) -> None:
        self.notation = notation
        self.value = value

    def to_string(self) -> str:
        try:
            text = self.notation.show(self.value)
        except (gdb.error, IndexError, ValueError):
            return f"<not a value: {self.value.bits:#x}>"
        charset = gdb.target_charset()
        return text.encode(charset, "backslashreplace").decode(charset)


def register(language: str, kinds: list[str], numbers: dict[str, int]) -> None:
    kind_names[:] = kinds
    layout.update(numbers)
    notation = NOTATIONS.get(language, Notation)

    def find_printer(value: Any) -> Optional[Printer]:
        if value.type.name != "ingot_value":
            return None
        return Printer(notation(), Value(int(value)))

    gdb.current_objfile().pretty_printers.append(find_printer)

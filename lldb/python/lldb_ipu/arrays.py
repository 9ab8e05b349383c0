"""Numbers from tile memory, in a form that NumPy takes but does not have to be
installed for."""

import ast
import io
import math
import struct
from dataclasses import dataclass, field
from typing import Any

import lldb

# For struct, by NumPy's kind and size.
_FORMATS = dict(
    zip("b1 i1 u1 i2 u2 i4 u4 i8 u8 f2 f4 f8".split(), "?bBhHiIqQefd", strict=True)
)


@dataclass(frozen=True)
class Array:
    """A copy of an array. `numpy.asarray` gives it the right type and shape."""

    #: As NumPy writes it, such as `<f2` for half.
    dtype: str
    shape: tuple[int, ...]
    #: The elements, little-endian and in C's order.
    data: bytearray = field(repr=False)

    # Python's own buffers cannot hold halves before version 3.12.
    @property
    def __array_interface__(self) -> dict[str, Any]:
        return dict(version=3, typestr=self.dtype, shape=self.shape, data=self.data)

    def tolist(self) -> Any:
        """Nested lists of Python's numbers, or one number if there is no shape."""
        element = "<" + _FORMATS[self.dtype[1:]]
        items = [number for number, in struct.iter_unpack(element, self.data)]
        for size in reversed(self.shape):
            items = [items[at : at + size] for at in range(0, len(items), size)]
        return items[0]

    @classmethod
    def from_npy(cls, file: bytes | io.BufferedIOBase) -> "Array":
        """Reads what `ipu memory save` has written. An open file is read
        straight into the array."""
        stream = io.BytesIO(file) if isinstance(file, bytes | bytearray) else file
        length = int.from_bytes(stream.read(10)[8:], "little")
        header = ast.literal_eval(stream.read(length).decode())
        size = math.prod(header["shape"]) * int(header["descr"][2:])
        data = bytearray()
        # Python notices Ctrl-C only between pieces.
        while piece := stream.read(min(size - len(data), 1 << 22)):
            data += piece
        if len(data) != size:
            raise ValueError("the .npy file is truncated")
        return cls(header["descr"], header["shape"], data)

    @classmethod
    def from_value(cls, value: lldb.SBValue) -> "Array":
        """Copies a number, a vector or an array of them: a local one, a member
        of a structure or the result of an expression."""
        if value.GetError().Fail() or not value.IsValid():
            raise ValueError(value.GetError().GetCString() or "there is no such value")
        shape = []
        element = value.GetNonSyntheticValue()
        while (type := element.GetType().GetCanonicalType()).GetTypeFlags() & (
            lldb.eTypeIsArray | lldb.eTypeIsVector
        ):
            shape.append(element.GetNumChildren())
            element = element.GetChildAtIndex(0).GetNonSyntheticValue()
        code = f"{_get_kind(type)}{type.GetByteSize()}"
        if code not in _FORMATS:
            raise TypeError(f"'{value.GetTypeName()}' is not an array of numbers")
        error = lldb.SBError()
        size = math.prod(shape) * type.GetByteSize()
        if "[]" not in value.GetType().GetCanonicalType().GetName():
            data = value.GetData().ReadRawData(error, 0, size)
        elif len(shape) == 1:
            # LLDB knows the length of such an array, but reads one element.
            data = value.GetProcess().ReadMemory(value.GetLoadAddress(), size, error)
        else:
            raise TypeError("LLDB knows a variable length only in one dimension")
        if error.Fail():
            raise ValueError(f"cannot read '{value.GetName()}': {error.GetCString()}")
        return cls("<" + code, tuple(shape), bytearray(data))


def _get_kind(type: lldb.SBType) -> str:
    if type.GetTypeClass() == lldb.eTypeClassEnumeration:
        type = type.GetEnumerationIntegerType()
    flags = type.GetTypeFlags()
    if type.GetBasicType() == lldb.eBasicTypeBool:
        return "b"
    if type.GetBasicType() == lldb.eBasicTypeHalf:
        return "f"
    if not flags & lldb.eTypeIsScalar:
        return ""
    if flags & lldb.eTypeIsFloat:
        return "f"
    return "i" if flags & lldb.eTypeIsSigned else "u"

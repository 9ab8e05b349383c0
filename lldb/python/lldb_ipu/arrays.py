"""Numbers from tile memory, in a form that NumPy takes but does not have to be
installed for."""

import ast
import importlib
import io
import math
import re
import struct
from dataclasses import dataclass, field
from typing import Any

import lldb

# For struct, by NumPy's kind and size.
_FORMATS = dict(
    zip("b1 i1 u1 i2 u2 i4 u4 i8 u8 f2 f4 f8".split(), "?bBhHiIqQefd", strict=True)
)


#: As in NumPy's files: a number's code such as `<f2`, or a structure's fields.
#: A field is `(name, type)` or `(name, type, shape)`. Padding has no name.
Type = str | list[tuple[Any, ...]]

_SEQUENCE = re.compile(r"std::__1::(vector<(?!bool,)|span<|valarray<)")


def _get_size(dtype: Type, shape: tuple[int, ...] = ()) -> int:
    if isinstance(dtype, str):
        return int(dtype[2:]) * math.prod(shape)
    return sum(_get_size(*one[1:]) for one in dtype) * math.prod(shape)


def _unpack(data: memoryview, dtype: Type, shape: tuple[int, ...] = ()) -> Any:
    if len(shape) == 1 and isinstance(dtype, str) and dtype[1:] in _FORMATS:
        return list(struct.unpack(f"<{shape[0]}{_FORMATS[dtype[1:]]}", data))
    if shape:
        step = _get_size(dtype, shape[1:])
        return [
            _unpack(data[row * step : (row + 1) * step], dtype, shape[1:])
            for row in range(shape[0])
        ]
    if isinstance(dtype, list):
        members = {}
        for name, *kind in dtype:
            size = _get_size(*kind)
            if name:
                members[name] = _unpack(data[:size], *kind)
            data = data[size:]
        return members
    if dtype[1] == "c":
        return complex(*_unpack(data, f"<f{len(data) // 2}", (2,)))
    return _unpack(data, dtype, (1,))[0]


@dataclass(frozen=True)
class Array:
    """A copy of an array. `numpy.asarray` gives it the right type and shape."""

    dtype: Type
    shape: tuple[int, ...]
    #: The elements, little-endian and in C's order.
    data: bytearray = field(repr=False)

    # Python's own buffers cannot hold halves before version 3.12.
    @property
    def __array_interface__(self) -> dict[str, Any]:
        if isinstance(self.dtype, list):
            raise AttributeError("NumPy would take the padding for fields")
        return dict(version=3, typestr=self.dtype, shape=self.shape, data=self.data)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        # Only NumPy calls this, so it is installed.
        numpy = importlib.import_module("numpy")
        own = numpy.lib.format.descr_to_dtype(self.dtype)
        array = numpy.ndarray(self.shape, own, self.data)
        return array.astype(dtype or own, copy=bool(copy))

    def tolist(self) -> Any:
        """Nested lists of Python's numbers, or one number if there is no shape.
        A structure becomes a dictionary."""
        return _unpack(memoryview(self.data), self.dtype, self.shape)

    @classmethod
    def from_npy(cls, file: bytes | io.BufferedIOBase) -> "Array":
        """Reads what `ipu memory save` has written. An open file is read
        straight into the array."""
        stream = io.BytesIO(file) if isinstance(file, bytes | bytearray) else file
        length = int.from_bytes(stream.read(10)[8:], "little")
        header = ast.literal_eval(stream.read(length).decode())
        size = _get_size(header["descr"], header["shape"])
        data = bytearray()
        # Python notices Ctrl-C only between pieces.
        while piece := stream.read(min(size - len(data), 1 << 22)):
            data += piece
        if len(data) != size:
            raise ValueError("the .npy file is truncated")
        return cls(header["descr"], header["shape"], data)

    @classmethod
    def from_value(cls, value: lldb.SBValue) -> "Array":
        """Copies a number, a structure, or an array or a container of those: a
        local one, a member or the result of an expression."""
        if value.GetError().Fail() or not value.IsValid():
            raise ValueError(value.GetError().GetCString() or "there is no such value")
        if value.GetType().IsReferenceType():
            value = value.Dereference()
        type = value.GetType().GetCanonicalType().GetUnqualifiedType()
        start = value
        if _SEQUENCE.match(type.GetName()):
            elements = value.GetSyntheticValue()
            start = elements.GetChildAtIndex(0)
            dtype, shape = _describe(type.GetTemplateArgumentType(0))
            shape = (elements.GetNumChildren(), *shape)
        elif "[]" in type.GetName() and type.IsArrayType():
            # LLDB knows the length of such an array, but reads one element.
            if "][" in type.GetName():
                raise TypeError("LLDB knows a variable length only in one dimension")
            dtype, shape = _describe(type.GetArrayElementType())
            shape = (value.GetNumChildren(), *shape)
        elif type.IsPointerType():
            raise TypeError(f"'{type.GetName()}' is not an array of numbers")
        else:
            dtype, shape = _describe(type)
            start = None

        error = lldb.SBError()
        size = _get_size(dtype, shape)
        if not size:
            data = b""
        elif start is None:
            data = value.GetNonSyntheticValue().GetData().ReadRawData(error, 0, size)
        else:
            data = value.GetProcess().ReadMemory(start.GetLoadAddress(), size, error)
        if error.Fail():
            raise ValueError(f"cannot read '{value.GetName()}': {error.GetCString()}")
        return cls(dtype, shape, bytearray(data))


def _describe(type: lldb.SBType) -> tuple[Type, tuple[int, ...]]:
    """The type of the elements of `type`, and their shape."""
    type = type.GetCanonicalType().GetUnqualifiedType()
    name = type.GetName()
    if type.IsVectorType():
        element = type.GetVectorElementType()
    elif type.IsArrayType():
        element = type.GetArrayElementType()
    elif name.startswith("std::__1::array<"):
        element = type.GetTemplateArgumentType(0)
    elif kind := _get_kind(type):
        return f"<{kind}{type.GetByteSize()}", ()
    else:
        return _list_fields(type), ()
    dtype, shape = _describe(element)
    return dtype, (type.GetByteSize() // element.GetByteSize(), *shape)


def _list_members(type: lldb.SBType, start: int) -> list[tuple[int, str, lldb.SBType]]:
    """Each member's offset, name and type, with those of the bases."""
    name = type.GetName()
    if (
        type.GetTypeClass() not in (lldb.eTypeClassStruct, lldb.eTypeClassClass)
        or (name.startswith("std::") and not name.startswith("std::__1::pair<"))
        or type.GetNumberOfVirtualBaseClasses()
        or any(member.IsBitfield() for member in type.fields)
    ):
        raise TypeError(f"'{name}' is not an array of numbers or plain structures")
    members = []
    for is_base, member in [(True, one) for one in type.bases] + [
        (False, one) for one in type.fields
    ]:
        offset = start + member.GetOffsetInBytes()
        if is_base or not member.GetName():
            members += _list_members(member.GetType().GetCanonicalType(), offset)
        else:
            members.append((offset, member.GetName(), member.GetType()))
    return members


def _list_fields(type: lldb.SBType) -> Type:
    fields: list[tuple[Any, ...]] = []
    end = 0
    for offset, name, member in _list_members(type, 0):
        if offset > end:
            fields.append(("", f"|V{offset - end}"))
        if offset >= end:
            dtype, shape = _describe(member)
            fields.append((name, dtype, shape) if shape else (name, dtype))
            end = offset + member.GetByteSize()
    if type.GetByteSize() > end:
        fields.append(("", f"|V{type.GetByteSize() - end}"))
    return fields


def _get_kind(type: lldb.SBType) -> str:
    if type.GetTypeClass() == lldb.eTypeClassEnumeration:
        type = type.GetEnumerationIntegerType()
    flags = type.GetTypeFlags()
    if type.GetBasicType() == lldb.eBasicTypeBool:
        return "b"
    if type.GetBasicType() == lldb.eBasicTypeHalf:
        return "f"
    if type.IsPointerType():
        return "u"
    if flags & lldb.eTypeIsComplex or re.fullmatch(
        r"std::__1::complex<(float|double)>", type.GetName()
    ):
        return "c"
    if not flags & lldb.eTypeIsScalar:
        return ""
    if flags & lldb.eTypeIsFloat:
        return "f"
    return "i" if flags & lldb.eTypeIsSigned else "u"

"""The value codec loses nothing, for any plain value."""

from hypothesis import given
from hypothesis import strategies as st

from pulumi_like._protocol import codec, pb
from pulumi_like._protocol import values as plain

texts = st.text(max_size=8) | st.binary(max_size=4).map(
    lambda raw: raw.decode(errors="surrogateescape")
)
names = st.text(min_size=1, max_size=5)
assets = st.builds(plain.StringAsset, texts) | st.one_of(
    st.builds(kind, names)
    for kind in (plain.FileAsset, plain.RemoteAsset, plain.FileArchive, plain.RemoteArchive)
)
leaves = st.one_of(
    st.none(),
    st.booleans(),
    st.integers(-codec.MAX_EXACT_INT, codec.MAX_EXACT_INT),
    st.floats(allow_nan=False).filter(lambda number: not number.is_integer()),
    texts,
    st.just(plain.UNKNOWN),
    st.builds(plain.ResourceRef, names, st.none() | st.text(max_size=3), st.text(max_size=3)),
    assets,
    st.builds(plain.AssetArchive, st.dictionaries(names, assets, max_size=2)),
)
values = st.recursive(
    leaves,
    lambda inner: st.one_of(
        st.lists(inner, max_size=3),
        st.dictionaries(st.text(max_size=5), inner, max_size=3),
        st.builds(plain.Secret, inner),
        st.builds(plain.OutputValue, inner, st.booleans(), st.lists(names, max_size=2).map(tuple)),
    ),
    max_leaves=8,
)


def over_the_wire(value):
    message = pb.Value()
    codec.encode_value(value, message)
    return codec.decode_value(pb.Value.FromString(message.SerializeToString()))


def typed(value):
    """A form in which `1`, `1.0` and `True` differ."""
    if isinstance(value, dict):
        return {key: typed(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(typed, value))
    if isinstance(value, plain.Secret | plain.OutputValue):
        return value, typed(value.value)
    return type(value), value


@given(values)
def test_a_value_comes_back_equal_and_of_the_same_types(value):
    assert typed(over_the_wire(value)) == typed(value)


@given(st.integers(-codec.MAX_EXACT_INT, codec.MAX_EXACT_INT))
def test_a_whole_number_comes_back_as_an_integer(number):
    assert typed(over_the_wire(float(number))) == (int, number)


@given(values)
def test_unwrapping_removes_all_secrecy_and_no_unknown(value):
    bare = plain.unwrap(over_the_wire(value))
    assert not plain.contains_secret(bare)
    assert plain.contains_unknown(bare) == plain.contains_unknown(value)


@given(texts, st.booleans())
def test_a_secret_never_shows_in_a_repr(text, as_output):
    wrapped = plain.OutputValue(f"<{text}>", True) if as_output else plain.Secret(f"<{text}>")
    assert "<" not in repr(over_the_wire({"key": [wrapped]}))

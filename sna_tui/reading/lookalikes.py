"""IDs that probably mean the same node, and IDs that a spreadsheet has destroyed."""

import polars as pl

_ID = pl.col("node")
_PHONE = r"^(\+|\(\+?)?[0-9][0-9 ()./-]{5,20}[0-9]$"
_GROUPED = r"^[0-9]{1,3}(,[0-9]{3})+$"
_SCHEMA = {"node": pl.String, "same_as": pl.String, "reason": pl.String}
# Each fold is applied on top of those before it, so a match is named by the last one it needed.
_FOLDS = (
    ("letter case", _ID.str.to_lowercase()),
    (
        "spaces or hidden characters",
        _ID.str.replace_all(r"[\p{Cf}\x00]", "").str.replace_all(r"\s+", " "),
    ),
    ("full-width characters", _ID.str.normalize("NFKC")),
    (
        "thousands separators",
        pl.when(_ID.str.contains(_GROUPED)).then(_ID.str.replace_all(",", "")).otherwise(_ID),
    ),
    ("trailing .0", _ID.str.replace(r"^([+-]?[0-9]+)[.,]0+$", "$1")),
    ("leading zeros", _ID.str.replace(r"^0+([0-9]+)$", "$1")),
)
_NEEDS_FOLDING = r"[^!-~ ]|  |^0[0-9]|\.0+$|,[0-9]+$"


def look_alikes(ids: pl.Series) -> pl.DataFrame:
    """`node`, the `same_as` that it could be merged into, and the `reason`. Sorted by node."""
    found = pl.concat([_phones(ids), _spellings(ids)]).unique(
        "node", keep="first", maintain_order=True
    )
    # Point past an ID that is itself to be merged.
    onward = pl.col("same_as").replace(found["node"], found["same_as"])
    return found.with_columns(onward).filter(pl.col("same_as") != _ID).sort("same_as", "node")


def destroyed(ids: pl.Series) -> pl.Series:
    """Long numbers that a spreadsheet has rounded, such as 3.59E+11."""
    return ids.filter(ids.str.contains(r"^[1-9]([.,][0-9]+)?[eE]\+[0-9]{2}$"))


def _spellings(ids: pl.Series) -> pl.DataFrame:
    frame = pl.DataFrame({"spelling": ids, "node": ids})
    # Plain IDs can differ only in letter case, and most files have no others.
    folds = _FOLDS if ids.str.contains(_NEEDS_FOLDING).any() else _FOLDS[:1]
    for reason, fold in folds:
        frame = frame.with_columns(fold).with_columns(_ID.alias(reason))
    if frame["node"].hash().n_unique() == frame.height:
        return pl.DataFrame(schema=_SCHEMA)
    # The plainest spelling leads: the shortest, except that leading zeros are easily lost.
    spelling = pl.col("spelling")
    length = spelling.str.replace(r"^0+", "").str.len_bytes()
    groups = frame.filter(_ID.is_duplicated()).sort(length, spelling)
    first_equal = pl.coalesce(
        pl.when(pl.col(name) == pl.col(name).first().over("node")).then(pl.lit(name))
        for name, _ in folds
    )
    matches = groups.select(
        node=spelling, same_as=spelling.first().over("node"), reason=first_equal
    )
    return matches.filter(pl.col("same_as") != _ID)


def _phones(ids: pl.Series) -> pl.DataFrame:
    numbers = ids.filter(
        ids.str.contains(_PHONE) & ~ids.str.contains(r"^[0-9]{1,3}(\.[0-9]{1,3}){3}$")
    )
    if len(numbers) < 2:
        return pl.DataFrame(schema=_SCHEMA)
    digits = pl.col("digits")
    bare = (
        _ID.str.replace(r"\.0$", "")
        .str.replace("(0)", "", literal=True)
        .str.replace_all("[^0-9]", "")
    )
    phones = numbers.to_frame("node").with_columns(
        digits=bare.str.strip_chars_start("0"),
        international=_ID.str.contains(r"^\(?(\+|00)"),
        national=_ID.str.contains(r"^\(?0[1-9]"),
    )
    # The form to keep comes first: with its plus, and without punctuation.
    phones = phones.filter(digits.str.len_bytes() >= 7).sort(
        ~_ID.str.starts_with("+"),
        ~(pl.col("international") | pl.col("national")),
        _ID.str.len_bytes(),
        _ID,
    )
    leaders = phones.unique("digits", keep="first", maintain_order=True)
    respelled = phones.join(leaders.select("digits", same_as="node"), on="digits").filter(
        pl.col("same_as") != _ID, _ID.str.strip_suffix(".0") != pl.col("same_as")
    )
    # Serial numbers also end in one another, so a bare one must be as long as a full number.
    full = leaders.filter(
        ~pl.col("national"), pl.col("international") | (digits.str.len_bytes() >= 11)
    )
    endings = pl.concat(
        full.select(digits.str.slice(prefix), same_as="node", marked="international")
        for prefix in (1, 2, 3)
    )
    shortened = (
        phones.filter(~pl.col("international"))
        .join(endings, on="digits")
        .filter(pl.col("marked") | pl.col("national") | (digits.str.len_bytes() >= 9))
        .filter(_ID.is_unique())
    )
    return pl.concat(
        [
            shortened.select("node", "same_as", reason=pl.lit("country prefix")),
            respelled.select("node", "same_as", reason=pl.lit("phone number format")),
        ]
    )

"""Sets of small numbers, held as the bits of one integer (0 to 62)."""

from mypy_extensions import i64


def bit(member: i64) -> i64:
    one: i64 = 1
    return one << member


def has(members: i64, member: i64) -> bool:
    return (members >> member) & 1 != 0


def indicator(members: i64, member: i64) -> i64:
    """`has` as 1 or 0. Summing these avoids branches that the processor cannot predict."""
    return (members >> member) & 1


def span(low: i64, high: i64) -> i64:
    """The numbers from `low` to `high` inclusive."""
    return bit(high + 1) - bit(low) if low <= high else i64(0)


def count(members: i64) -> i64:
    pairs = members - ((members >> 1) & 0x5555555555555555)
    nibbles = (pairs & 0x3333333333333333) + ((pairs >> 2) & 0x3333333333333333)
    total = (nibbles + (nibbles >> 4)) & 0x0F0F0F0F0F0F0F0F
    total += total >> 8
    total += total >> 16
    return (total + (total >> 32)) & 0x7F


def first(members: i64) -> i64:
    """The lowest member of a set that is not empty."""
    return count((members & -members) - 1)


def last(members: i64) -> i64:
    """The highest member of a set that is not empty."""
    while members & (members - 1):
        members &= members - 1
    return first(members)


def nth(members: i64, index: i64) -> i64:
    for _i in range(index):
        members &= members - 1
    return first(members)


def each(members: i64) -> list[int]:
    """The members in rising order. Hot loops use `first` instead, and allocate nothing."""
    found: list[int] = []
    while members:
        found.append(first(members))
        members &= members - 1
    return found


def prefer(candidates: i64, favoured: i64) -> i64:
    """Narrow the candidates to the favoured ones, unless that would leave none."""
    both = candidates & favoured
    return both if both else candidates


def clamp(value: i64, low: i64, high: i64) -> i64:
    return low if value < low else high if value > high else value


def least(a: i64, b: i64) -> i64:
    return a if a < b else b


def most(a: i64, b: i64) -> i64:
    return a if a > b else b

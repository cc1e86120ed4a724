"""Positions of Canasta, at four seats unless told otherwise."""

from tests.support.positions import position

OTHERS = ("4c 5c", "4d 5d", "4s 5s")
SEVEN_KINGS = "2: Kc Kc Kd Kd Kh Kh Ks"


def at(hand, *melds, others=OTHERS, drawn=True, minimum=None, state=(), pile="8d", **given):
    """Seats 0 and 2 are partners. Their side has opened if it has melds."""
    opened = any(meld.startswith(("0:", "2:")) for meld in melds)
    minimums = (0 if opened else minimum or 50, *[50] * (1 + (len(others) == 2)))
    fields = {"minimums": minimums, **dict(state)}
    return position(hand, *others, game="canasta", drawn=drawn, melds=melds, state=fields, pile=pile, **given)


def before_draw(hand, *melds, **given):
    return at(hand, *melds, drawn=False, **given)

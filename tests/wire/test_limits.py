"""Each limit passes at its edge and is reported one step beyond it."""

import pytest

from tests.support.wire.limits import violations


def button(custom_id="a", **fields):
    return {"type": 2, "style": 1, "label": "A", "custom_id": custom_id, **fields}


def select(values=("a",), **fields):
    return {"type": 3, "custom_id": "s", "options": [{"label": "A", "value": v} for v in values], **fields}


def rows(*each):
    return {"components": [{"type": 1, "components": list(row)} for row in each]}


def embed(**fields):
    return {"embeds": [fields]}


EDGES = {
    "content": (2000, lambda n: {"content": "x" * n}),
    "astral content": (1000, lambda n: {"content": "🃏" * n}),
    "embeds": (10, lambda n: {"embeds": [{"title": "x"}] * n}),
    "title": (256, lambda n: embed(title="x" * n)),
    "description": (4096, lambda n: embed(description="x" * n)),
    "footer": (2048, lambda n: embed(footer={"text": "x" * n})),
    "author": (256, lambda n: embed(author={"name": "x" * n})),
    "fields": (25, lambda n: embed(fields=[{"name": "x", "value": "x"}] * n)),
    "field value": (1024, lambda n: embed(fields=[{"name": "x", "value": "x" * n}])),
    "embed total": (3000, lambda n: {"embeds": [{"description": "x" * 3000}, {"description": "x" * n}]}),
    "files": (10, lambda n: {"attachments": [{"id": i} for i in range(n)]}),
    "rows": (5, lambda n: rows(*([button(str(i))] for i in range(n)))),
    "buttons": (5, lambda n: rows([button(str(i)) for i in range(n)])),
    "label": (80, lambda n: rows([button(label="x" * n)])),
    "custom id": (100, lambda n: rows([button("x" * n)])),
    "repeated id": (1, lambda n: rows([button()] * n)),
    "options": (25, lambda n: rows([select(map(str, range(n)))])),
    "repeated value": (1, lambda n: rows([select("a" * n)])),
    "max values": (2, lambda n: rows([select("ab", max_values=n)])),
    "placeholder": (150, lambda n: rows([select(placeholder="x" * n)])),
    "beside a select": (0, lambda n: rows([select(), *[button()] * n])),
    "card glyph": (0, lambda n: rows([button(emoji={"name": "🃏🂡"[n]})])),
    "mentions": (100, lambda n: {"allowed_mentions": {"users": list(range(n))}}),
}


@pytest.mark.parametrize("name", EDGES)
def test_a_limit_is_exact(name):
    edge, build = EDGES[name]
    assert violations(build(edge)) == []
    assert len(violations(build(edge + 1))) == 1

"""A worker's job: laying out a theme for play."""

from contextlib import closing

from onematch.maker.making import make
from onematch.maker.screen import bundle
from onematch.rooms.tables import DECK_LIFE, table_items
from onematch.store import open_store
from onematch.store.base import Write


def build(url: str, bucket: str, theme: str, per_card: int) -> None:
    """The very call that `onematch make` makes, so that screen and paper show the same cards."""
    design = make(theme=theme, per_card=per_card)
    with closing(open_store(url)) as store:
        store.commit([Write(bucket, table_items(design.deck, bundle(design)), DECK_LIFE)])

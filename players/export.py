"""All that the site keeps of a player, as JSON. It is streamed, so that any history fits."""

import json
from collections.abc import Iterator

from bson import ObjectId
from django.conf import settings
from django.core.serializers.json import DjangoJSONEncoder
from django.http import StreamingHttpResponse
from django.utils.module_loading import import_string

from common.mongo import Document
from players.models import Account
from scores.export import CHUNK, in_chunks
from scores.models import Round


def other_parts(player: ObjectId) -> dict[str, Document]:
    return {name: import_string(path)(player) for name, path in settings.DOWNLOAD_PARTS.items()}


class _Encoder(DjangoJSONEncoder):
    def default(self, value: object) -> object:
        return str(value) if isinstance(value, ObjectId) else super().default(value)


def json_response(
    account: Account, preferences: dict[str, str], game: Document, tables: list[Document]
) -> StreamingHttpResponse:
    """`tables` are as the player may see them: with no hidden card or live seed."""
    head = {
        "username": account.name,
        "joined": account.joined,
        "settings": preferences,
        "game": game,
        "tables": tables,
        **other_parts(account.pk),
    }
    return StreamingHttpResponse(
        _parts(head, account.pk),
        content_type="application/json",
        headers={"Content-Disposition": 'attachment; filename="blackjack-data.json"'},
    )


def _parts(head: Document, player: ObjectId) -> Iterator[str]:
    yield json.dumps(head, cls=_Encoder).removesuffix("}") + ', "rounds": ['
    separator = "\n"
    for chunk in in_chunks(Round.objects.played_by(player).iterator(CHUNK)):
        yield separator + ",\n".join(json.dumps(_fields(round_), cls=_Encoder) for round_ in chunk)
        separator = ",\n"
    yield "\n]}\n"


def _fields(round_: Round) -> Document:
    return {field.name: getattr(round_, field.name) for field in Round._meta.concrete_fields}

"""A stand-in for the Deck of Cards API, on loopback. It is how tests choose the cards."""

import contextlib
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

from tests.support.cards import data, stacked

REPLIES = data("deck-api-replies")["replies"]
WHOLE_DECK = REPLIES["new_deck_and_draw_in_one_call"]


def reply_with(codes):
    return WHOLE_DECK | {"json": WHOLE_DECK["json"] | {"cards": [{"code": c} for c in codes]}}


class DeckServer(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.closing = threading.Event()
        self.reset()
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def reset(self):
        self.paths = []
        # The first cards of each shuffle. Or `reply`: a recorded one, "silence" or "drip".
        self.top = ""
        self.reply = None

    def close(self):
        self.closing.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        server.paths.append(self.path)
        decks = int(parse_qs(urlsplit(self.path).query).get("deck_count", [1])[0])
        reply = server.reply or reply_with(stacked(server.top, decks))
        if reply == "silence":
            server.closing.wait(10)
        elif reply == "drip":
            self._send(WHOLE_DECK, pause=0.5)
        else:
            self._send(reply)

    def _send(self, reply, pause=0):
        body = (json.dumps(reply["json"]) if "json" in reply else "<h1>Error</h1>").encode()
        self.send_response(reply["status"])
        self.send_header("Content-Type", reply["content_type"])
        self.send_header("Content-Length", str(len(body)))
        if "location" in reply:
            self.send_header("Location", reply["location"])
        self.end_headers()
        with contextlib.suppress(OSError):
            while pause and body and not self.server.closing.wait(pause):
                self.wfile.write(body[:1])
                body = body[1:]
            self.wfile.write(body)

    def log_message(self, *args):
        pass

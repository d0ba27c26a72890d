"""The general pasteboard. The Swift stand-in holds it, so it comes with each call."""

from base64 import b64decode, b64encode

PLAIN_TEXT, HTML = "public.utf8-plain-text", "public.html"


def text_item(text):
    return {PLAIN_TEXT: b64encode(text.encode()).decode()}


class Pasteboard:
    def __init__(self, items):
        self.items = items
        # What an app has put there during this call.
        self.copied = None

    def read(self, kind=PLAIN_TEXT):
        return "".join(b64decode(item.get(kind, "")).decode() for item in self.items)

    def write(self, text):
        self.items = self.copied = [text_item(text)]

"""A deck on the server, reached through its routes or straight through the workers' jobs."""

from contextlib import closing

from onematch.store import open_store
from onematch.store.base import Write
from onematch.studio import editing, edits
from onematch.studio.draft import stored_deck


class JobDeck:
    bucket = "deck:test"

    def __init__(self, folder):
        self.folder, self.url = folder, f"sqlite:///{folder / 'store'}"
        with closing(open_store(self.url)) as store:
            store.commit([Write(self.bucket, {"draft": b'{"version":2}'})])

    @property
    def stored(self):
        return stored_deck(self.url, self.bucket)

    @property
    def recipe(self):
        return self.stored.draft.recipe

    def edit(self, change):
        return editing.edit(self.url, self.bucket, change, "en")

    def upload(self, name, data, replace=None):
        (path := self.folder / "upload").write_bytes(data)
        return editing.upload(self.url, self.bucket, path, edits.Upload(name, replace), "en")


class WebDeck:
    def __init__(self, server, keys=None):
        self.http, keys = server.http, keys or server.http.post("/api/decks").json()
        self.id, self.headers = keys["deck"], {"authorization": f"Bearer {keys['secret']}"}
        self.edit_link = f"/make#{self.id}.{keys['secret']}"

    def get(self):
        return self.http.get(f"/api/decks/{self.id}", headers=self.headers).json()["draft"]

    def post(self, path, **request):
        return self.http.post(f"/api/decks/{self.id}/{path}", headers=self.headers, **request)

    def edit(self, edit, **fields):
        return self.post("edits", json={"edit": edit, **fields}).raise_for_status().json()["draft"]

    def upload(self, name, data, **params):
        return self.post("files", params={"name": name, **params}, content=data)


def own_picture(server, page, path):
    """A deck of one picture, whose editor is open in that page."""
    made = WebDeck(server)
    made.upload("one.png", path.read_bytes())
    page.goto(server.url + made.edit_link)
    page.click(".waiting button")
    return made


def own_deck(server, page):
    """A deck of seven letters, open in that page's maker."""
    made = WebDeck(server)
    made.edit("words", text="\n".join("acefghk"))
    page.goto(server.url + made.edit_link)
    page.wait_for_selector("#cards .card")
    return made

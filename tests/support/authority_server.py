"""A scripted Wikidata, Numista and GitHub on one loopback port."""

import json
import re
import threading
from urllib.parse import parse_qsl, urlsplit

from tests.support.web_server import LoopbackServer, Page, Wire, redirect

NUMISTA_KEY = "made-up-numista-key"


def json_page(body, status=200, **headers):
    named = {name.replace("_", "-"): value for name, value in headers.items()}
    return Page(json.dumps(body), "application/json", status, named)


def statement(value, rank="normal"):
    """A Wikidata statement. A value such as `Q5` is an item, and any other is a string."""
    value = {"entity-type": "item", "id": value} if re.fullmatch(r"Q\d+", value) else value
    return {"rank": rank, "mainsnak": {"snaktype": "value", "datavalue": {"value": value}}}


class AuthorityServer(LoopbackServer):
    """Searches match the start of a label or alias, and list things in the order they were added.

    `fault` is None, "429", "timeout" or "error-in-200", and applies to every request. A timeout
    is silence for `stall_seconds` and then a dropped connection: shorten it for a quick test.
    """

    def __init__(self):
        self.requests = []
        self.fault = None
        self.stall_seconds = 60
        self.items = {}
        self.redirects = {}
        self.repositories = {}
        self.users = {}
        self.coins = {}
        self._former_names = {}
        self._closing = threading.Event()

    def __exit__(self, *raised):
        self._closing.set()
        super().__exit__(*raised)

    def env(self):
        return {
            "CLAIMGRAPH_WIKIDATA_URL": f"{self.url}/w/api.php",
            "CLAIMGRAPH_NUMISTA_URL": f"{self.url}/numista",
            "CLAIMGRAPH_GITHUB_URL": f"{self.url}/github",
            "CLAIMGRAPH_NUMISTA_API_KEY": NUMISTA_KEY,
        }

    def add_item(self, qid, label, description="", aliases=(), instance_of=None, **claims):
        """Each claim is a property with a value, a `statement`, or a list of either."""
        if instance_of:
            claims["P31"] = instance_of
        self.items[qid] = {
            "id": qid,
            "type": "item",
            "labels": {"en": _term(label)},
            "descriptions": {"en": _term(description)} if description else {},
            "aliases": {"en": [_term(alias) for alias in aliases]} if aliases else {},
            "claims": {name: _statements(values) for name, values in claims.items()},
        }

    def add_redirect(self, old, new):
        self.redirects[old] = new

    def add_repository(self, id, full_name, description=""):
        self.repositories[int(id)] = {"id": int(id), "description": description or None}
        self.rename_repository(id, full_name)

    def rename_repository(self, id, new_full_name):
        owner, name = new_full_name.split("/")
        self.repositories[int(id)].update(
            full_name=new_full_name, name=name, owner={"login": owner}
        )
        self._former_names[new_full_name.lower()] = int(id)

    def add_user(self, id, login, name=None):
        self.users[int(id)] = {"id": int(id), "login": login, "name": name, "type": "User"}

    def add_coin(self, id, title, issuer, years):
        """`years` is a year, a pair of years, or text such as "1950-2001"."""
        span = [int(year) for year in re.findall(r"\d+", str(years))]
        self.coins[int(id)] = {
            "id": int(id),
            "title": title,
            "issuer": {"code": issuer.lower(), "name": issuer},
            "min_year": span[0],
            "max_year": span[-1],
        }

    def respond(self, request):
        self.requests.append(request)
        if self.fault == "429":
            return Page("<h1>Too many requests</h1>", status=429, headers={"Retry-After": 0})
        if self.fault == "timeout":
            self._closing.wait(self.stall_seconds)
            return Wire([])
        if self.fault == "error-in-200":
            return json_page({"error": {"code": "internal_api_error", "info": "It broke."}})
        assert self.fault is None, f"unknown fault {self.fault!r}"
        address = urlsplit(request.path)
        query = dict(parse_qsl(address.query))
        service, _, path = address.path[1:].partition("/")
        if address.path == "/w/api.php":
            return json_page(self._wikidata(query))
        if service == "numista":
            return self._numista(path, query, request.headers["Numista-API-Key"])
        return self._github(path, query) if service == "github" else _found(None)

    def search_items(self, text):
        """The records that a Wikidata search finds, best first."""
        return [
            item
            for qid, item in self.items.items()
            if qid not in self.redirects
            and any(name.casefold().startswith(text.casefold()) for name in _names(item))
        ]

    def _wikidata(self, query):
        if query["action"] == "wbsearchentities":
            found = self.search_items(query["search"])[: int(query.get("limit", 7))]
            return {"search": [_hit(item) for item in found], "success": 1}
        ids = query["ids"].split("|")
        assert len(ids) <= 50
        return {"entities": {qid: self._record(qid) for qid in ids}, "success": 1}

    def _record(self, qid):
        if target := self.redirects.get(qid):
            record = self._record(target)
            return record | {"redirects": {"from": qid, "to": record["id"]}}
        return self.items.get(qid, {"id": qid, "missing": ""})

    def _numista(self, path, query, key):
        if key != NUMISTA_KEY:
            return json_page({"error_message": "Invalid or missing API key"}, 401)
        if path != "types":
            return _found(self.coins.get(int(path.removeprefix("types/"))))
        words = query["q"].casefold().split()
        found = [coin for coin in self.coins.values() if all(w in _text(coin) for w in words)]
        return json_page({"count": len(found), "types": found})

    def _github(self, path, query):
        kind, _, rest = path.partition("/")
        if kind == "search":
            wanted = query["q"].removesuffix(" in:name").strip('"').lower()
            found = [r for r in self.repositories.values() if wanted in r["name"].lower()]
            return json_page({"total_count": len(found), "items": found})
        if kind == "repos":
            record = self.repositories.get(self._former_names.get(rest.lower()))
            if record and record["full_name"].lower() != rest.lower():
                return redirect(f"{self.url}/github/repositories/{record['id']}", 301)
            return _found(record)
        if kind == "users":
            return _found({u["login"].lower(): u for u in self.users.values()}.get(rest.lower()))
        by_id = {"repositories": self.repositories, "user": self.users}.get(kind)
        return _found(by_id.get(int(rest)) if by_id else None)


def _found(record):
    return json_page(record) if record else json_page({"message": "Not Found"}, 404)


def _term(text):
    return {"language": "en", "value": text}


def _statements(values):
    listed = values if isinstance(values, list | tuple) else [values]
    return [value if isinstance(value, dict) else statement(str(value)) for value in listed]


def _names(item):
    return [term["value"] for term in [item["labels"]["en"], *item["aliases"].get("en", [])]]


def _hit(item):
    hit = {"id": item["id"], "label": item["labels"]["en"]["value"]}
    if item["descriptions"]:
        hit["description"] = item["descriptions"]["en"]["value"]
    return hit


def _text(coin):
    years = range(coin["min_year"], coin["max_year"] + 1)
    return " ".join([coin["title"], coin["issuer"]["name"], *map(str, years)]).casefold()

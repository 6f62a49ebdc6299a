"""Nomisma's concepts, which come as JSON-LD, as records. No remote context is fetched."""

import re
from typing import Any

from claimgraph.documents.catalogues import parts
from claimgraph.documents.catalogues.loose import listed, mapping, number, text
from claimgraph.documents.catalogues.parts import facts, measure, named, words
from claimgraph.documents.catalogues.times import YEAR, Time
from claimgraph.domain.catalogue import Heading, Record, Value
from claimgraph.domain.documents import Document
from claimgraph.domain.source_types import Catalogue

_PREFIXES = {
    "nm": "http://nomisma.org/id/",
    "nmo": "http://nomisma.org/ontology#",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "geo": "http://www.w3.org/2003/01/geo/wgs84_pos#",
    "dcterms": "http://purl.org/dc/terms/",
    "foaf": "http://xmlns.com/foaf/0.1/",
}
_CONCEPT = re.compile(r"nm:([^#\s]+)")
_WIKIDATA = re.compile(r"https?://www\.wikidata\.org/(?:entity|wiki)/(Q[0-9]+)")
_WORD_START = re.compile(r"(?<=[a-z])(?=[A-Z])")

# A node's values, by the usual short names of their properties.
_Node = dict[str, list[Any]]


def read_nomisma(reply: object) -> Document | None:
    """None unless the reply describes a Nomisma concept."""
    graph = _Graph(reply)
    records = [record for id_, node in graph.nodes.items() if (record := graph.record(id_, node))]
    return parts.document(Catalogue.NOMISMA_API, records) if records else None


class _Graph:
    def __init__(self, reply: object) -> None:
        self._context = {
            name: text(meaning) or text(meaning, "@id")
            for context in listed(reply, "@context")
            for name, meaning in mapping(context).items()
        }
        self.nodes: dict[str, _Node] = {
            self._short(text(node, "@id")): {self._short(key): listed(node, key) for key in node}
            for node in listed(reply, "@graph") or listed(reply)
            if text(node, "@id")
        }

    def record(self, node_id: str, node: _Node) -> Record | None:
        concept, name = _CONCEPT.fullmatch(node_id), _name(node)
        if not (concept and name):
            return None
        definition = next(iter(_in_english(node, "skos:definition")), "")
        classes = [id_ for id_ in self._ids(node, "@type") if id_.startswith(("nmo:", "foaf:"))]
        exact, close = self._ids(node, "skos:exactMatch"), self._ids(node, "skos:closeMatch")
        items = [match[1] for iri in exact if (match := _WIKIDATA.fullmatch(iri))]
        topic = parts.topic(
            name,
            f"nomisma:{concept[1]}",
            f"wikidata:{items[0]}" if len(items) == 1 else "",
            aliases=_in_english(node, "skos:altLabel"),
            description=definition,
            subject_class=classes[0][:100] if classes else None,
        )
        if topic is None:
            return None
        places = [self.nodes.get(id_, {}) for id_ in self._ids(node, "geo:location")]
        place = places[0] if len(places) == 1 else node
        found = (
            *facts("rdf:type", "Nomisma class", *map(_class, classes), keyed=False),
            *facts("skos:definition", "definition", words(definition)),
            *facts("skos:broader", "broader concept", *self._concepts(node, "skos:broader")),
            *facts(
                "dcterms:isPartOf",
                "field of numismatics",
                *self._concepts(node, "dcterms:isPartOf"),
                keyed=False,
            ),
            *facts("nmo:hasStartDate", "start time", _year(node, "nmo:hasStartDate")),
            *facts("nmo:hasEndDate", "end time", _year(node, "nmo:hasEndDate")),
            *facts("geo:lat", "latitude", _degrees(place, "geo:lat")),
            *facts("geo:long", "longitude", _degrees(place, "geo:long")),
            *facts("skos:exactMatch", "exact match", *map(words, exact)),
            *facts("skos:closeMatch", "close match", *map(words, close)),
        )
        return Record(heading=Heading(topic=topic, called=topic.name), facts=found)

    def _short(self, name: str) -> str:
        """An IRI, or a name under the reply's own prefixes, under the usual prefix."""
        name = self._context.get(name) or name
        prefix, _, rest = name.partition(":")
        iri = self._context[prefix] + rest if rest and self._context.get(prefix) else name
        plain = iri.replace("https://", "http://", 1)
        for usual, start in _PREFIXES.items():
            if plain.startswith(start):
                return f"{usual}:{plain.removeprefix(start)}"
        return iri

    def _ids(self, node: _Node, key: str) -> list[str]:
        given = (text(each, "@id") or text(each) for each in node.get(key, []))
        return [self._short(id_) for id_ in given if id_]

    def _concepts(self, node: _Node, key: str) -> list[Value | None]:
        """Other concepts. One that the reply does not name goes by its id."""
        return [
            named(_name(self.nodes.get(id_, {})) or concept[1], f"nomisma:{concept[1]}")
            for id_ in self._ids(node, key)
            if (concept := _CONCEPT.fullmatch(id_))
        ]


def _literals(node: _Node, key: str) -> list[Any]:
    return [mapping(each).get("@value", each) for each in node.get(key, [])]


def _in_english(node: _Node, key: str) -> list[str]:
    pairs = zip(node.get(key, []), _literals(node, key), strict=True)
    english = [text(value) for each, value in pairs if text(each, "@language")[:2] in ("", "en")]
    return list(filter(None, english))


def _name(node: _Node) -> str:
    names = [*_in_english(node, "skos:prefLabel"), *map(text, _literals(node, "skos:prefLabel"))]
    return next(filter(None, names), "")


def _class(short_name: str) -> Value:
    return Value(text=_WORD_START.sub(" ", short_name.partition(":")[2]).lower(), plain=short_name)


def _degrees(node: _Node, key: str) -> Value | None:
    return measure(number(next(iter(_literals(node, key)), None)), "degrees", "degree")


def _year(node: _Node, key: str) -> Value | None:
    time = Time.parse(text(next(iter(_literals(node, key)), None)), YEAR)
    return time.value() if time else None

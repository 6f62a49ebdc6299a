"""The page about one subject, which a client shows in a frame or links to."""

from html import escape

from fastapi.responses import HTMLResponse

from claimgraph.platform.subjects import SubjectDetail

CLAIMS_SHOWN = 10

_STYLE = (
    "body{font:13px/1.4 system-ui,sans-serif;margin:8px;max-width:50em;overflow-wrap:anywhere}"
    "h1{font-size:16px;margin:0}p,ul{margin:4px 0}ul{padding-left:18px}small{color:#666}"
)
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; "
    "frame-ancestors 'self' http://127.0.0.1:* http://localhost:*"
}


def subject_page(subject: SubjectDetail) -> HTMLResponse:
    facts = (
        ", ".join(filter(None, (subject.subject_class, subject.description))),
        ", ".join(pin.key for pin in subject.external_ids),
        "Also called " + "; ".join(subject.aliases) if subject.aliases else "",
    )
    name = escape(subject.canonical_name)
    return HTMLResponse(
        '<!doctype html><meta charset="utf-8">'
        f"<title>{name}</title><style>{_STYLE}</style><h1>{name}</h1>"
        + "".join(f"<p>{escape(fact)}</p>" for fact in facts if fact)
        + f"<ul>{''.join(f'<li>{escape(each.content)}</li>' for each in subject.particles)}</ul>"
        f"<small>Claims shown: {len(subject.particles)} of {subject.particle_count:,}. "
        f"Id: {escape(subject.id)}</small>",
        headers=_HEADERS,
    )

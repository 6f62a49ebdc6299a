PIERS = "Harbour Town has two piers."
LAMP = "Skerry Point has one lighthouse."
FERRY = "Tern Line runs four ferries."


def standing(db):
    """Each claim's content and its status, or the reason for that, oldest first."""
    return db(
        """MATCH (p:Particle {particle_type: 'CLAIM'})
        RETURN p.content, coalesce(p.status_reason, p.status) ORDER BY p.content, p.asserted_at"""
    )


def active(db):
    return [content for content, status in standing(db) if status == "ACTIVE"]


def entry_of(cli, name):
    return next(e["entry_id"] for e in cli("corpus", "list") if (e["uri_r"] or "").endswith(name))


def latest(db):
    """The instant of the last write."""
    return db("MATCH (s:Store) RETURN toString(s.at)")[0]


def extractions(model):
    """The passages that the model was asked to extract."""
    return [call.passage for call in model.calls if call.passage is not None]


def blob_files(tmp_path):
    return [path for path in (tmp_path / "home").rglob("blobs/*/*") if path.is_file()]

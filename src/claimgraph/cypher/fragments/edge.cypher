// An edge at `subject`, with what is at its other end. Its interval is no part of its link.
[type(it), subject.id, coalesce(other.key, other.id), it {.*, since: null, until: null}]

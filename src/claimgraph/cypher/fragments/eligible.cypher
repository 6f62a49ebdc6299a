// A query may return the particle, if its confidence is high enough.
({{in_scope(it)}} AND CASE WHEN $structural THEN {{fits_triple(it)}} ELSE true END)

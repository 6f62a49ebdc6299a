// A query may return the particle, if its confidence is high enough.
({{in_scope(it)}} AND {{fits_triple(it) if $structural else true}})

// To a view of the time when it held, a claim that has merely expired since is as good as believed.
(it.believed_until <= $at AND coalesce(({{standing(it)}}).status_reason = 'VALIDITY_EXPIRED', false))

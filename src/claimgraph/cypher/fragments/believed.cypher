// The particle was ACTIVE at the view's instant.
(it.believed_from <= $at AND it.believed_until > $at)

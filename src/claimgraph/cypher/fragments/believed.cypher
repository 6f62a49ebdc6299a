// The particle was ACTIVE at the view's instant. `lapses` holds, by turns, when it was merged
// away as a duplicate and when it was brought back.
(it.believed_from <= $at AND it.believed_until > $at
  AND (it.lapses IS NULL OR size([turn IN it.lapses WHERE turn <= $at]) % 2 = 0))

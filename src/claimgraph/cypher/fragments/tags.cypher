// The tags at the view's instant. Each later change, which added or removed one, is taken back.
reduce(held = coalesce(it.tags, []), change IN range(size(coalesce(it.tags_changed, [])) - 1, 0, -1) |
  CASE WHEN it.tags_changed_at[change] <= $at THEN held
       WHEN it.tags_changed[change] IN held THEN [tag IN held WHERE tag <> it.tags_changed[change]]
       ELSE held + it.tags_changed[change] END)

// A judge has still to compare the claim with others. This has no history.
(NOT it.conflicts_checked OR it.awaits_judge IS NOT NULL)

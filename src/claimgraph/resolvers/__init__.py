"""The catalogues that give subjects their outside ids, and choosing among their candidates."""

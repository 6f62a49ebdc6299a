// The names in view, the one that the subject goes by first. One with a `home` came by a merge.
COLLECT {
  MATCH (it)-[naming:NAMED|WAS_NAMED]->()
  WHERE {{stamp_in_view(naming)}}
  RETURN naming ORDER BY naming.preferred DESC, naming.home IS NOT NULL,
    naming.visibility <> 'shared', naming.text, naming.visibility, naming.home
}

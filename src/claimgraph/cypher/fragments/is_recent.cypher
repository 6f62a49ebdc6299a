EXISTS {
  (it)-[support:EXTRACTED_FROM|WAS_EXTRACTED_FROM]->(version) WHERE {{open(support)}}
    AND coalesce(support.published_at, version.content_published_at) >= $published_since
}

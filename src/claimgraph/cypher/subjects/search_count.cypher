MATCH (name:Name) WHERE name.search_form CONTAINS $text
MATCH (name)<-[naming:NAMED|WAS_NAMED]-(subject) WHERE {{stamp_in_view(naming)}}
RETURN count(DISTINCT subject) AS total

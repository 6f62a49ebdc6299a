// Yields the subjects of $subject_ids, or all if that is null. They need not be in view.
CALL () {
  WHEN $subject_ids IS NULL THEN MATCH (it:Subject) RETURN it
  ELSE UNWIND $subject_ids AS id MATCH (it:Subject {id: id}) RETURN it
}

UNWIND $rows AS row
MATCH (snapshot:Snapshot {id: row[0]})
WITH snapshot, collect(row[1]) AS keys, collect(row[2]) AS starts
SET snapshot.chunks_done = coalesce(snapshot.chunks_done, []) + keys,
    snapshot.chunk_starts = coalesce(snapshot.chunk_starts, []) + starts

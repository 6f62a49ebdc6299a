"""The only layer that talks to Neo4j and the blob store. It returns domain models."""

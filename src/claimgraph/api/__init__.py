"""GraphQL over HTTP, and in process."""

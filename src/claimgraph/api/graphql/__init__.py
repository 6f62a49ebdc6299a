"""The GraphQL schema. Every output field is listed, so nothing is published by accident."""

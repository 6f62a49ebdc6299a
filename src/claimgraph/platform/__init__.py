"""Every operation, written once. A surface parses a request, calls one, and presents."""

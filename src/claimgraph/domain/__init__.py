"""Models, pure rules and protocols. Nothing here does input or output."""

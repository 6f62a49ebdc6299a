"""The one HTTP session through which catalogues' APIs are called."""

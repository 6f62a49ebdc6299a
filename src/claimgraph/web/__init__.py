"""The one cached, paced and bounded way to ask an outside catalogue."""

from claimgraph.web.client import Web
from claimgraph.web.failures import CallsSpent, ErrorReply

__all__ = ["CallsSpent", "ErrorReply", "Web"]
